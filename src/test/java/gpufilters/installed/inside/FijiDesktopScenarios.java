package gpufilters.installed.inside;

import static gpufilters.installed.inside.FijiScenarios.FIJI;
import static gpufilters.installed.inside.NoisyDiscs.pixels;
import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.Filter;
import gpufilters.GpuFilters;
import gpufilters.options.FilterKind;
import gpufilters.scijava.MedianCommand;
import ij.IJ;
import ij.ImagePlus;
import ij.WindowManager;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.scijava.command.CommandService;
import org.scijava.console.ConsoleService;
import org.scijava.console.OutputListener;
import org.scijava.module.Module;
import org.scijava.module.ModuleInfo;
import org.scijava.module.ModuleService;
import org.scijava.thread.ThreadService;

/** Fiji's menu, search bar and Console. */
public class FijiDesktopScenarios extends InImageJ {
  @ParameterizedTest
  @MethodSource("gpufilters.filters.Filters#all")
  void theMenuAndTheSearchBarListAFilterOnce(FilterKind kind) {
    assertThat(Desktop.menuItem("Plugins", "GPU Filters", kind.menuLabel())).isNotNull();
    assertThat(search(kind.menuLabel()).getDelegateClassName()).startsWith("gpufilters.scijava.");
  }

  @Test
  void theSearchBarOpensOurDialogAndShowsOneResult() throws Exception {
    ImagePlus image = Desktop.show(NoisyDiscs.plane(8, 64, 64));
    Future<Module> run = FIJI.service(ModuleService.class).run(search("GPU Median..."), true);
    new DialogDriver(Desktop.awaitDialog(null), "").type("Radius", "3").press("OK");

    assertThat(run.get().getOutput("result")).isNull();
    assertThat(WindowManager.getImageCount()).isEqualTo(2);
    assertThat(pixels(WindowManager.getCurrentImage()))
        .isEqualTo(pixels(byImageJ(image, "Median...", "radius=3")));
  }

  @Test
  void aClickIsNoMacroThoughAScriptHasUsedItsThread() throws Exception {
    ModuleService modules = FIJI.service(ModuleService.class);
    Module options = modules.createModule(search("GPU Filters Options..."));
    Future<?> run =
        FIJI.service(ThreadService.class)
            .run(
                () -> {
                  IJ.run(NoisyDiscs.plane(8, 9, 9), "Invert", "");
                  options.run();
                });
    DialogDriver dialog = new DialogDriver(Desktop.awaitDialog(null), "");

    assertThat(dialog.labels()).contains("Device");
    dialog.press("Cancel");
    run.get();
  }

  @Test
  void aScriptsResultOpensNoWindow() throws Exception {
    FIJI.service(CommandService.class)
        .run(MedianCommand.class, false, "image", NoisyDiscs.plane(8, 9, 9))
        .get();

    assertThat(WindowManager.getImageCount()).isZero();
  }

  /** The Console pops up at any text on standard error. */
  @Test
  void noticesLeaveTheConsoleShut() throws Exception {
    StringBuffer errors = new StringBuffer();
    StringBuffer output = new StringBuffer();
    OutputListener console =
        event -> (event.isStderr() ? errors : output).append(event.getOutput());
    FIJI.service(ConsoleService.class).addOutputListener(console);
    ImagePlus stack = NoisyDiscs.hyperstack(8, 300, 300, 1, 2, 1);
    stack.setRoi(1, 1, 5, 5);
    try {
      GpuFilters.apply(stack, Filter.median(1, 1, 1));
      FIJI.service(CommandService.class)
          .run(MedianCommand.class, false, "image", stack, "radius_z", 1)
          .get();
      IJ.run("GPU Filters Options...", "accelerate_builtins");
      IJ.run(NoisyDiscs.plane(8, 300, 300), "Gaussian Blur...", "sigma=20000");
    } finally {
      IJ.run("GPU Filters Options...", "accelerate_builtins=false");
      FIJI.service(ConsoleService.class).removeOutputListener(console);
    }

    assertThat(errors).isEmpty();
    assertThat(IJ.getLog()).contains("ignores the selection").doesNotContain("own filter ran");
    assertThat(output).contains("ignores the selection", "own filter ran");
  }

  @Test
  void macrosStillWorkAfterRefreshMenus() {
    IJ.doCommand("Refresh Menus");
    // Fiji asks for a restart.
    new DialogDriver(Desktop.awaitDialog(null), "Refresh Menus").finish("OK");

    assertThat(FijiScenarios.errorOf("run('GPU Median...', 'radios=5');")).contains("radios");
  }

  /** The one result that the search bar has under this title. */
  private static ModuleInfo search(String title) {
    List<ModuleInfo> found =
        FIJI.service(ModuleService.class).getModules().stream()
            .filter(info -> info.isVisible() && title.equals(info.getTitle()))
            .toList();
    assertThat(found).hasSize(1);
    return found.get(0);
  }
}
