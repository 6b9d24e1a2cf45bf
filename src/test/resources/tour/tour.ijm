// Puts each image of a folder through the four main filters. Argument: input|output
folders = split(getArgument(), "|");
files = getFileList(folders[0]);
for (i = 0; i < files.length; i++) {
    open(folders[0] + "/" + files[i]);
    input = getImageID();
    prefix = folders[1] + "/" + files[i];
    filter(input, "GPU Gaussian Blur...", "sigma=2.5", prefix + "-gaussian.tif");
    filter(input, "GPU Box...", "radius=3 shape=disc", prefix + "-box.tif");
    filter(input, "GPU Median...", "radius=4", prefix + "-median.tif");
    filter(input, "GPU Convolve...", "mask=[1 2 0\n2 5 3\n1 4 1] normalize", prefix + "-convolve.tif");
    close("*");
}

function filter(input, command, options, path) {
    selectImage(input);
    run(command, options);
    saveAs("Tiff", path);
}
