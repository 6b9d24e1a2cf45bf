package gpufilters.cli.run;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** The formats that are not read here, so that a message can name them. */
enum VendorFormat {
  CZI("Zeiss CZI", "czi", "ZISRAWFILE.*"),
  LSM("Zeiss LSM", "lsm"),
  ZVI("Zeiss ZVI", "zvi"),
  ND2("Nikon ND2", "nd2", "\\xda\\xce\\xbe\\x0a.*"),
  LIF("Leica LIF", "lif|lof|xlef|lei", "\\x70\\x00{3}.{4}\\x2a.*"),
  OLYMPUS("Olympus", "oi[bfr]|vsi|ets", "OLYMPUSRAWFORMAT.*"),
  IMARIS("Imaris IMS", "ims"),
  GATAN("Gatan DM3 or DM4", "dm[345]"),
  DELTAVISION("DeltaVision", "dv|r3d"),
  MRC("MRC", "mrcs?|rec|st|ali|map", ".{208}MAP .*"),
  DICOM("DICOM", "dcm|dicom|ima", ".{128}DICM.*"),
  NIFTI("NIfTI", "nii|nii\\.gz", ".{344}n[+i]1\\x00.*"),
  NRRD("NRRD", "nrrd|nhdr", "NRRD000.*"),
  ICS("ICS", "i[cd]s"),
  FITS("FITS", "fits?|fts", "SIMPLE  =.*"),
  FEI("Thermo Fisher", "ser|emi|emd|eer"),
  METAMORPH("MetaMorph ND", "nd"),
  SLIDEBOOK("SlideBook", "sldy?"),
  SLIDE("slide scanner", "ndpis?|scn|mrxs|bif|qptiff"),
  JPEG_2000("JPEG 2000", "jp2|j2k", "\\x00{3}\\x0cjP  .*"),
  MOVIE("movie", "avi|mov|mp4", "RIFF.{4}AVI .*"),
  HDF5("HDF5", "h5|hdf5?", "\\x89HDF.*");

  /** So many of a file's first bytes tell. */
  static final int START_BYTES = 348;

  private final String title;
  private final String endings;
  private final String start;

  VendorFormat(String title, String endings) {
    this(title, endings, "(?!)");
  }

  VendorFormat(String title, String endings, String start) {
    this.title = title;
    this.endings = endings;
    this.start = start;
  }

  static Optional<VendorFormat> named(Path file) {
    String name = String.valueOf(file.getFileName());
    return Arrays.stream(values())
        .filter(each -> name.matches("(?is).*\\.(" + each.endings + ")"))
        .findFirst();
  }

  /** The start is read as Latin-1. Many formats are HDF5 inside, so there the name comes first. */
  static Optional<VendorFormat> of(Path file, String start) {
    Optional<VendorFormat> found =
        Arrays.stream(values()).filter(each -> start.matches("(?s)" + each.start)).findFirst();
    return found.filter(each -> each != HDF5).or(() -> named(file)).or(() -> found);
  }

  String advice() {
    String converter =
        this == HDF5 || this == FEI
            ? "Export it as TIFF"
            : "Convert it with Bio-Formats (bfconvert FILE out.ome.tif)";
    return "The "
        + title
        + " format is not read here. "
        + converter
        + ", or open it in Fiji and filter it with the plugin.";
  }
}
