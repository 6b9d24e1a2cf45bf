// A user's macro for release f10d78f. It must never need a change.
folder = getArgument;
setBatchMode(true);
check("GPU Gaussian Blur...", "");
check("GPU Gaussian Blur...", "sigma=3 sigma_y=1 sigma_z=1 stack");
check("GPU Gaussian Blur...", "sigma=10 subtract output=32-bit");
check("GPU Gaussian Blur...", "sigma=0.5 sigma_z=2 scaled along=t");
check("GPU Box...", "");
check("GPU Box...", "radius=2 radius_y=1 radius_z=1 shape=ellipsoid");
check("GPU Box...", "Radius=3 SHAPE=Disc border=constant border_value=100 device=java");
check("GPU Median...", "");
check("GPU Median...", "radius=1 radius_z=1 title=[cells [day 2]]");
check("GPU Median...", "radius=2 slice in_place");
check("GPU Median...", "radius=2 slice title='Ann''s cells]'");
check("GPU Median...", "shape=square border=ignore save_to=[" + folder + "/new folder]");
check("GPU Minimum...", "radius=2 border=reflect in_place");
check("GPU Maximum...", "radius=1.5 border=wrap subtract=false");
check("GPU Percentile...", "radius=3 percentile=10 border=mirror");
check("GPU Convolve...", "mask=[1 2 1\n2 4 2\n1 2 5] normalize flip border=zero");
check("GPU Convolve...", "text1=[-1 -1 -1 -1 9 -1 -1 -1 -1]");
check("GPU Convolve...", "mask=[1 2 1;] normalize=true");
check("GPU Convolve...", "mask=[1\n---\n2\n---\n1] normalize");
check("GPU Convolve...", "mask=[np.array([[1, 2], [3, 4]])] normalize");
check("GPU Convolve...", "mask_file=[" + folder + "/mask.txt] normalize");
check("GPU Convolve...", "mask_image=weights normalize");
check("GPU Difference of Gaussians...", "");
check("GPU Difference of Gaussians...", "sigma=1 sigma2=3 sigma_z=0.5 sigma2_z=1");
check("GPU Unsharp Mask...", "");
check("GPU Unsharp Mask...", "sigma=2 weight=0.3");
check("GPU Filter Chain...", "steps=[median radius=1; gaussian sigma=10 subtract]");
check("GPU Filter Chain...", "steps=[minimum radius=4; maximum radius=4] subtract");
check("GPU Filter Chain...", "steps=[convolve mask=[1 2; 2 4] normalize; median border=mirror]");

sample();
makeOval(4, 3, 15, 12);
run("GPU Median...", "radius=3");
report("in an oval");

function check(command, options) {
  sample();
  run(command, options);
  report(command);
}

function sample() {
  close("*");
  newImage("weights", "8-bit black", 3, 3, 1);
  for (i = 0; i < 9; i++) setPixel(i % 3, floor(i / 3), i);
  newImage("cells.tif", "16-bit black", 24, 18, 6);
  Stack.setDimensions(1, 3, 2);
  setVoxelSize(0.25, 0.5, 1, "um");
  Stack.setFrameInterval(2);
  for (n = 1; n <= 6; n++) {
    setSlice(n);
    for (i = 0; i < 24 * 18; i++) setPixel(i % 24, floor(i / 24), (i * i * 37 + n * 911) % 4001);
  }
  setSlice(2);
}

function report(label) {
  hash = 0;
  for (n = 1; n <= nSlices; n++) {
    setSlice(n);
    for (y = 0; y < getHeight; y++)
      for (x = 0; x < getWidth; x++) hash = (hash * 31 + round(getPixel(x, y) * 1024)) % 99999989;
  }
  print(label + ": " + getTitle + " " + bitDepth + "-bit " + nSlices + " " + d2s(hash, 0));
}
