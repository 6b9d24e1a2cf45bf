package gpufilters.bench;

import java.awt.Color;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Stream;
import org.knowm.xchart.BitmapEncoder;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.Styler;
import org.knowm.xchart.style.lines.SeriesLines;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** Time against radius, on one large plane: a panel for each filter. */
final class Plot {
  private record Panel(String title, String axis, String cases) {}

  private record Line(String title, String contestant, String measure, int colour) {}

  private static final List<Panel> PANELS =
      List.of(
          new Panel("Disc median, 16-bit", "radius", "median-\\d+-u16"),
          new Panel("Gaussian, 32-bit", "sigma", "gauss-\\d+-f32"),
          new Panel("Square box, 32-bit", "radius", "box-\\d+-f32"));

  private static final List<Line> LINES =
      List.of(
          new Line("ImageJ", Result.IMAGEJ, Result.END_TO_END, 0x666666),
          new Line("CLIJ2", Result.CLIJ2, Result.END_TO_END, 0xe69f00),
          new Line("CuPy", Result.CUPY, Result.END_TO_END, 0x009e73),
          new Line("OpenCV", Result.OPENCV, Result.END_TO_END, 0xcc79a7),
          new Line("GPU Filters", Result.OURS, Result.END_TO_END, 0x0072b2),
          new Line("its kernel", Result.OURS, Result.KERNEL, 0x0072b2));

  private Plot() {}

  /** Leaves no file if no filter was timed at two sizes. */
  static void save(List<Case> cases, Results results, Path file) throws IOException {
    Files.deleteIfExists(file);
    try {
      List<XYChart> charts = new ArrayList<>();
      for (Panel panel : PANELS) {
        List<Case> sweep =
            timed(cases, results, Result.OURS, Result.END_TO_END)
                .filter(one -> one.name().matches(panel.cases()))
                .sorted(Comparator.comparingDouble(one -> one.first().size()))
                .toList();
        if (sweep.size() > 1) {
          charts.add(chart(panel, sweep, results));
        }
      }
      if (!charts.isEmpty()) {
        BitmapEncoder.saveBitmap(
            charts, 1, charts.size(), file.toString(), BitmapEncoder.BitmapFormat.PNG);
      }
    } catch (LinkageError | InternalError | RuntimeException e) {
      // Java reports missing fonts and font libraries in all of these ways.
      System.out.println("No plot (" + e + "). Where Java has fonts, `report` draws it.");
    }
  }

  private static Stream<Case> timed(
      List<Case> cases, Results results, String contestant, String measure) {
    return cases.stream().filter(one -> results.median(one.name(), contestant, measure) > 0);
  }

  private static XYChart chart(Panel panel, List<Case> sweep, Results results) {
    Result.Subject ours =
        results.find(sweep.get(0).name(), Result.OURS, Result.END_TO_END).orElseThrow().subject();
    XYChart chart = new XYChart(640, 480);
    chart.setTitle(panel.title() + ", " + TextTable.number(ours.pixels() / 1e6) + " Mpixel");
    chart.setXAxisTitle(panel.axis());
    chart.setYAxisTitle("ms on " + ours.device());
    chart.getStyler().setXAxisLogarithmic(true).setYAxisLogarithmic(true);
    chart.getStyler().setChartBackgroundColor(Color.WHITE);
    chart.getStyler().setLegendPosition(Styler.LegendPosition.OutsideS);
    chart.getStyler().setLegendLayout(Styler.LegendLayout.Horizontal);
    DoubleSummaryStatistics range = new DoubleSummaryStatistics();
    for (Line line : LINES) {
      List<Case> points = timed(sweep, results, line.contestant(), line.measure()).toList();
      if (!points.isEmpty()) {
        double[] sizes = points.stream().mapToDouble(one -> one.first().size()).toArray();
        double[] times =
            points.stream()
                .mapToDouble(one -> results.median(one.name(), line.contestant(), line.measure()))
                .toArray();
        Arrays.stream(times).forEach(range);
        XYSeries series = chart.addSeries(line.title(), sizes, times);
        Color colour = new Color(line.colour());
        series.setMarker(SeriesMarkers.CIRCLE).setMarkerColor(colour).setLineColor(colour);
        boolean kernel = line.measure().equals(Result.KERNEL);
        series.setLineStyle(kernel ? SeriesLines.DASH_DASH : SeriesLines.SOLID);
      }
    }
    // Only whole decades get a label.
    chart.getStyler().setYAxisMin(Math.pow(10, Math.floor(Math.log10(range.getMin()))));
    chart.getStyler().setYAxisMax(Math.pow(10, Math.floor(Math.log10(range.getMax())) + 1));
    return chart;
  }
}
