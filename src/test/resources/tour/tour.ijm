// Puts each image of a folder through the four main filters.
// Argument: input|output, then any of |batch, for batch mode beside an open image, and |quit.
words = split(getArgument(), "|");
files = getFileList(words[0]);
if (matches(getArgument(), ".*\\|batch.*")) {
    newImage("other", "8-bit ramp", 50, 50, 1);
    setBatchMode(true);
}
for (i = 0; i < files.length; i++) {
    open(words[0] + "/" + files[i]);
    input = getImageID();
    prefix = words[1] + "/" + files[i];
    filter(input, "GPU Gaussian Blur...", "sigma=2.5", prefix + "-gaussian.tif");
    filter(input, "GPU Box...", "radius=3 shape=disc", prefix + "-box.tif");
    filter(input, "GPU Median...", "radius=4", prefix + "-median.tif");
    filter(input, "GPU Convolve...", "mask=[1 2 0\n2 5 3\n1 4 1] normalize", prefix + "-convolve.tif");
    selectImage(input);
    close();
}
if (endsWith(getArgument(), "|quit")) {
    close("*");
    run("Quit");
}

function filter(input, command, options, path) {
    selectImage(input);
    run(command, options);
    saveAs("Tiff", path);
    close();
}
