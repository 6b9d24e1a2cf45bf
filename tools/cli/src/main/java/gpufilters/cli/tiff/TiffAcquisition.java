package gpufilters.cli.tiff;

import gpufilters.FilterException;
import gpufilters.cli.image.Acquisition;
import gpufilters.cli.image.Dimension;
import gpufilters.cli.image.ImageFile;
import gpufilters.cli.image.Remarks;
import gpufilters.cli.image.StatedAxes;
import ij.measure.Calibration;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import net.algart.matrices.tiff.TiffIFD;
import net.algart.matrices.tiff.tags.TagRational;

/** The images of a TIFF file, or of the OME-TIFF set that it belongs to. */
public final class TiffAcquisition implements Acquisition {
  private static final int METAMORPH_PLANES = 33629;
  private static final int IPLAB_PLANES = 34122;

  private final List<Series> series;
  private final List<String> names;
  private final List<Annotations> annotations;
  private final StatedAxes stated;

  private TiffAcquisition(
      List<Series> series, List<String> names, List<Annotations> annotations, StatedAxes stated) {
    this.series = series;
    this.names = names;
    this.annotations = annotations;
    this.stated = stated;
  }

  /** The path may also be the companion file of a set. */
  public static Acquisition read(Path path, StatedAxes stated) throws IOException {
    TiffFile file = OmeSet.isCompanion(path) ? null : TiffFile.read(path);
    Optional<OmeSet> set = OmeSet.of(path, file == null ? List.of() : file.descriptions());
    if (set.isPresent()) {
      List<OmeReader.Found> found = new OmeReader(set.get(), file).read();
      return new TiffAcquisition(
          found.stream().map(OmeReader.Found::series).toList(),
          found.stream().map(OmeReader.Found::name).toList(),
          found.stream().map(OmeReader.Found::annotations).toList(),
          stated);
    }
    Annotations annotations = Annotations.of(file);
    List<Series> series;
    try {
      series = seriesOf(file, annotations);
    } catch (UnknownAxesException e) {
      if (stated.isEmpty()) {
        throw new FilterException(
            e.getMessage()
                + " If you know the order of its pages, state it, as in --axes t,z=5,c=2.",
            e);
      }
      series = List.of(Series.plain(file, file.pagesLikeTheFirst()));
    }
    List<Annotations> each = new ArrayList<>(List.of(annotations));
    for (Series later : series.subList(1, series.size())) {
      each.add(Annotations.ofLaterPage(later.layout()));
    }
    noteLeftOut(file, series);
    return new TiffAcquisition(series, Collections.nCopies(series.size(), ""), each, stated);
  }

  private static List<Series> seriesOf(TiffFile file, Annotations annotations) throws IOException {
    if (ScanImage.wrote(file)) {
      return List.of(ScanImage.read(file));
    }
    // Micro-Manager may also describe its pages for ImageJ.
    Optional<Flavour> flavour =
        Flavour.of(file)
            .filter(found -> found != Flavour.MICRO_MANAGER || !annotations.imagej().isPresent());
    if (flavour.isPresent()) {
      return List.of(flavour.get().read(file));
    }
    if (annotations.imagej().isPresent()) {
      return List.of(annotations.imagej().series(file, annotations.tags()));
    }
    if (ScifioDescription.isOne(file.description())) {
      return List.of(ScifioDescription.read(file));
    }
    Optional<List<Series>> shaped = ShapeNote.read(file);
    if (shaped.isPresent()) {
      return shaped.get();
    }
    Optional<Dimension> hidden = hiddenPlanes(file.first());
    if (hidden.isPresent() && file.mainDirectories().size() == 1) {
      if (!file.pages().get(0).isBare()) {
        throw new FilterException(
            "This is a compressed MetaMorph or IPLab stack. Convert it to OME-TIFF with Bio-Formats' bfconvert.");
      }
      return List.of(
          Series.stating(file, file.pages(hidden.get().length()), List.of(hidden.get())));
    }
    return runsOfLikePages(file);
  }

  /** MetaMorph has an entry for each plane, which begins with the distance to the next. */
  private static Optional<Dimension> hiddenPlanes(TiffIFD first) {
    if (first.get(METAMORPH_PLANES) instanceof TagRational[] planes) {
      char letter = planes[0].getNumerator() == 0 ? Dimension.UNKNOWN : 'Z';
      return Optional.of(new Dimension(letter, planes.length));
    }
    return Optional.of(new Dimension(Dimension.UNKNOWN, first.optInt(IPLAB_PLANES, 1)))
        .filter(planes -> planes.length() > 1);
  }

  private static List<Series> runsOfLikePages(TiffFile file) {
    List<Page> pages = file.pages();
    List<Series> series = new ArrayList<>();
    int start = 0;
    for (int end = 1; end <= pages.size(); end++) {
      if (end == pages.size() || !pages.get(end).layout().goesWith(pages.get(start).layout())) {
        List<Page> run = pages.subList(start, end);
        // The first page's scale is not that of its thumbnail.
        series.add(
            start == 0
                ? Series.plain(file, run)
                : Series.of(
                    run,
                    List.of(new Dimension(Dimension.UNKNOWN, run.size())),
                    new Calibration(),
                    new Remarks()));
        start = end;
      }
    }
    return series;
  }

  private static void noteLeftOut(TiffFile file, List<Series> series) {
    int others =
        file.mainDirectories().size() - series.stream().mapToInt(each -> each.pages().size()).sum();
    if (others > 0) {
      series
          .get(0)
          .remarks()
          .add("Pages of another size or type, such as overviews and labels, are left out.");
    }
  }

  @Override
  public List<String> names() {
    return names;
  }

  @Override
  public ImageFile open(int index) throws IOException {
    return TiffImage.open(series.get(index), annotations.get(index), stated);
  }
}
