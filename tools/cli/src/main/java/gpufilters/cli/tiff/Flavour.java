package gpufilters.cli.tiff;

import gpufilters.FilterException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The kinds of TIFF that say in their own way, which is not read here, what their pages are. */
enum Flavour {
  NDPI("Hamamatsu NDPI", Refused.ALWAYS, tag(65420)),
  NIH("NIH Image", Refused.ALWAYS, tag(43314)),
  VOLUME("SGI volume", Refused.ALWAYS, file -> file.first().optLong(32997, 1) > 1),
  DNG("DNG camera", Refused.ALWAYS, tag(50706)),
  // Its values are stored as square roots, or with a factor.
  GEL("Molecular Dynamics GEL", Refused.ALWAYS, tag(33445).and(tag(37701).negate())),
  EER(
      "Thermo Fisher EER",
      Refused.ALWAYS,
      file -> TiffFile.text(file.first(), 65001).startsWith("<metadata>")),
  FLIMAGE("FLIMage", Refused.ALWAYS, described("FLIMimage parameters")),
  LSM("Zeiss LSM", Refused.AS_STACK, tag(34412)),
  FLUOVIEW("Olympus FluoView", Refused.AS_STACK, tag(34361).or(tag(34362))),
  SIS("Olympus SIS", Refused.AS_STACK, tag(33560).or(tag(33471))),
  MICRO_MANAGER("Micro-Manager", Refused.AS_STACK, tag(51123)),
  OLD_SCANIMAGE(
      "ScanImage 3 to 5",
      Refused.AS_STACK,
      described("state.").or(file -> file.description().contains("scanimage.SI"))),
  VISTA("ISS Vista", Refused.AS_STACK, madeBy("ISS Vista")),
  AGILENT("Agilent", Refused.AS_STACK, tag(37701)),
  APERIO("Aperio SVS", Refused.AS_STACK, described("Aperio ")),
  QPI("Akoya QPTIFF", Refused.AS_STACK, madeBy("PerkinElmer-QPI")),
  INDICA("Indica Labs", Refused.AS_STACK, madeBy("IndicaLabsImageWriter")),
  ARGOS(
      "Argos AVS",
      Refused.AS_STACK,
      file -> TiffFile.text(file.first(), 65000).startsWith("<Argos")),
  HURON("Huron", Refused.AS_STACK, file -> TiffFile.text(file.first(), 271).startsWith("Huron ")),
  // These may begin with the slide's label, or leave out tiles.
  SCN("Leica SCN", Refused.ALWAYS, file -> file.description().strip().endsWith("</scn>")),
  BIF(
      "Ventana BIF",
      Refused.ALWAYS,
      tag(700)
          .and(
              madeBy("ScanOutputManager")
                  .or(
                      file ->
                          file.software().contains("Ventana")
                              || file.description().matches("(Label|Probability)[ _]Image")))),
  PHILIPS("Philips slide", Refused.ALWAYS, madeBy("Philips DP"));

  private static final String CONVERT = " Convert it to OME-TIFF with Bio-Formats' bfconvert.";

  private final String title;
  private final Refused refused;

  @SuppressWarnings("ImmutableEnumChecker") // The tests have no state.
  private final Predicate<TiffFile> test;

  /** One plane is no riddle, unless more hide behind it or its values are coded. */
  private enum Refused {
    ALWAYS,
    AS_STACK
  }

  Flavour(String title, Refused refused, Predicate<TiffFile> test) {
    this.title = title;
    this.refused = refused;
    this.test = test;
  }

  private static Predicate<TiffFile> tag(int number) {
    return file -> file.first().containsKey(number);
  }

  private static Predicate<TiffFile> described(String start) {
    return file -> file.description().startsWith(start);
  }

  private static Predicate<TiffFile> madeBy(String start) {
    return file -> file.software().startsWith(start);
  }

  static Optional<Flavour> of(TiffFile file) {
    return Arrays.stream(values()).filter(flavour -> flavour.test.test(file)).findFirst();
  }

  /** The file's one plane, without its overviews and labels. */
  Series read(TiffFile file) {
    if (refused == Refused.ALWAYS) {
      throw new FilterException("This " + title + " file cannot be read here." + CONVERT);
    }
    List<Page> pages = file.pagesLikeTheFirst();
    if (pages.size() > 1) {
      throw new UnknownAxesException(
          "The axes of this " + title + " file cannot be read here." + CONVERT);
    }
    return Series.plain(file, pages);
  }
}
