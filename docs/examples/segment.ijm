// Measures the bright objects in an image with ImageJ's own commands, and nothing of ours.
// It prints each filter's time, then the Results table. The argument is the image's path.
open(getArgument());
start = getTime();
run("Median...", "radius=4");
print("Median: " + (getTime() - start) + " ms");
start = getTime();
run("Gaussian Blur...", "sigma=2");
print("Gaussian Blur: " + (getTime() - start) + " ms");
setAutoThreshold("Otsu dark");
run("Set Measurements...", "area mean min centroid perimeter decimal=9");
run("Analyze Particles...", "size=20-Infinity clear");
for (row = 0; row < nResults; row++) {
    print("Object " + (row + 1) + ": " + measurements(row));
}
close();

function measurements(row) {
    columns = newArray("Area", "Mean", "Min", "Max", "X", "Y", "Perim.");
    for (i = 0; i < columns.length; i++) {
        columns[i] = columns[i] + "=" + d2s(getResult(columns[i], row), 9);
    }
    return String.join(columns, " ");
}
