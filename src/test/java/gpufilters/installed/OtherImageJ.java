package gpufilters.installed;

import gpufilters.installed.inside.Version154qScenarios;
import java.io.File;
import java.nio.file.Path;
import javassist.ClassPool;
import javassist.CtClass;
import javassist.CtField;
import javassist.CtMethod;

/** Class paths for ImageJs that Maven Central lacks, made by changing a few classes of 1.54p. */
final class OtherImageJ {
  private final ClassPool pool = new ClassPool(true);

  private OtherImageJ(String version) throws Exception {
    pool.get("ij.IJ").getDeclaredMethod("getFullVersion").setBody("return \"" + version + "\";");
  }

  /** The 3D rank filters take each frame alone, and have two more switches. */
  static String like154q(Path folder) throws Exception {
    OtherImageJ imageJ = new OtherImageJ("1.54q99");
    CtClass filters = imageJ.pool.get("ij.plugin.Filters3D");
    filters.addField(CtField.make("private static boolean doAllChs;", filters));
    filters.addField(CtField.make("private static boolean doAllFrms;", filters));
    filters
        .getDeclaredMethod("showDialog")
        .insertAfter(
            "doAllChs = !ij.Macro.getOptions().contains(\"singlechannel\");"
                + "doAllFrms = !ij.Macro.getOptions().contains(\"singleframe\");");
    filters.getDeclaredMethods("run")[1].setBody(
        Version154qScenarios.Filters3DBody.class.getName() + ".run($$, doAllChs, doAllFrms);");
    return imageJ.write(folder, "ij.plugin.Filters3D");
  }

  /** Its 2D and 3D medians differ in one pixel, and its 3D Gaussian has a new switch. */
  static String unknown(Path folder) throws Exception {
    OtherImageJ imageJ = new OtherImageJ("1.59a99");
    for (CtMethod rank :
        imageJ.pool.get("ij.plugin.filter.RankFilters").getDeclaredMethods("rank")) {
      if (rank.getParameterTypes().length == 7) {
        rank.insertAfter("if ($3 == MEDIAN) $1.set(0, 0, 1);");
      }
    }
    imageJ
        .pool
        .get("ij.plugin.Filters3D")
        .getDeclaredMethod("filter")
        .insertAfter("if ($2 == MEDIAN) $_.setVoxel(0, 0, 0, 1.0);");
    CtClass blur = imageJ.pool.get("ij.plugin.GaussianBlur3D");
    blur.addField(CtField.make("private static boolean newSwitch;", blur));
    return imageJ.write(
        folder, "ij.plugin.filter.RankFilters", "ij.plugin.Filters3D", blur.getName());
  }

  private String write(Path folder, String... changed) throws Exception {
    pool.get("ij.IJ").writeFile(folder.toString());
    for (String name : changed) {
      pool.get(name).writeFile(folder.toString());
    }
    return folder + File.pathSeparator + Installation.IJ;
  }
}
