package gpufilters.installed.inside;

import static gpufilters.installed.inside.Samples.pixels;
import static org.assertj.core.api.Assertions.assertThat;

import ij.ImagePlus;
import ij.WindowManager;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.scijava.Context;
import org.scijava.command.CommandModule;
import org.scijava.command.CommandService;

/** A SciJava command started with no inputs beside a visible ImageJ, as Fiji's search bar does. */
public class SearchBarScenarios extends InImageJ {
  @Test
  void opensOurDialogAndShowsOneResult() throws Exception {
    ImagePlus image = Desktop.show(Samples.plane(8, 64, 64));
    try (Context context = new Context()) {
      Future<CommandModule> run =
          context.service(CommandService.class).run("gpufilters.scijava.MedianCommand", true);
      new DialogDriver(Desktop.awaitDialog(null), "").type("Radius", "3").press("OK");

      assertThat(run.get().getOutput("result")).isNull();
    }
    assertThat(WindowManager.getImageCount()).isEqualTo(2);
    assertThat(pixels(WindowManager.getCurrentImage()))
        .isEqualTo(pixels(byImageJ(image, "Median...", "radius=3")));
  }
}
