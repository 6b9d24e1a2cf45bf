package gpufilters.options;

import static gpufilters.Samples.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.Border;
import gpufilters.filters.Chain;
import gpufilters.filters.Convolve;
import gpufilters.filters.Filters;
import gpufilters.graph.Input;
import gpufilters.graph.Node;
import gpufilters.graph.Stencil;
import gpufilters.image.Axis;
import gpufilters.image.Block;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.NotBlank;
import net.jqwik.api.constraints.Scale;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OptionsTest {
  private static Options parse(String name, String text) {
    return Options.parse(Filters.named(name), text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          gaussian | ` stack   Sigma=2.50 `            | sigma=2.5 stack
          gaussian | sigma=[3] sigma_y='1e1' sigma_z=-0 | sigma=3 sigma_y=10 sigma_z=0
          median   | subtract=true scaled=false        | subtract
          median   | title=[a [b] c]                   | title=[a [b] c]
          median   | title="a] it's"                   | title='a] it''s'
          median   | title=Bob's                       | title=[Bob's]
          median   | title=[radius=9 subtract]         | title=[radius=9 subtract]
          median   | save_to=C:\\new\\µm                | save_to=C:\\new\\µm
          convolve | text1=[1 2 1 2 4 2 1 2 1]         | mask=[1 2 1; 2 4 2; 1 2 1]
          convolve | mask=[[1,2],[3,4]] normalize      | mask=[1 2; 3 4] normalize
          median   | channels=[4, 1 ,3–3,7 - 9] project=MAX | channels=1,3-4,7-9 project=max
          chain    | steps=[chain steps=[box;box] divide] | steps=[chain steps=[box; box] divide]
          chain    | steps=[;box;; dog subtract;]      | steps=[box; dog subtract]
          chain    | steps=[convolve mask=[1 2;3 4];box] | steps=[convolve mask=[1 2; 3 4]; box]
          chain    | steps=[convolve mask_file='a;b']  | steps=[convolve mask_file=[a;b]]
          """)
  void readsWhatIsTypedAndWritesItOneWay(String name, String typed, String canonical) {
    Options options = parse(name, typed);
    assertThat(options.toText()).isEqualTo(canonical);
    assertThat(parse(name, canonical)).isEqualTo(options);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          gaussian   | radius=2                       | "radius" for gaussian. The keys are: sigma, sigma_y
          median     | gpu_radius=9                   | "gpu_radius"
          gaussian   | sigma=1 SIGMA=2                | sigma is given twice
          convolve   | mask=1 text1=2                 | mask is given twice
          gaussian   | sigma                          | sigma has no value
          gaussian   | sigma = 2                      | no space around
          gaussian   | sigma= 2                       | no space around
          gaussian   | =2                             | no key
          gaussian   | sigma=1,5                      | with a point
          gaussian   | sigma=2f                       | "2f"
          gaussian   | sigma=NaN                      | finite
          gaussian   | sigma=1e999                    | finite
          gaussian   | sigma=−1                       | 0 or more
          gaussian   | border=clamp                   | nearest, zero, constant
          gaussian   | border=ignore                  | with a radius
          gaussian   | border_value=3                 | border=constant
          gaussian   | border=constant border_value=1e60 | 32-bit
          gaussian   | subtract=yes                   | true, false
          gaussian   | title=my result                | [brackets]
          gaussian   | title=[a                       | never closed
          gaussian   | title='a                       | never closed
          gaussian   | title=[a].tif                  | 'quotes'
          gaussian   | in_place output=32-bit         | in_place
          gaussian   | in_place save_to=x             | save_to
          gaussian   | slice sigma_z=1                | slice
          convolve   | slice mask=[1;---;1]           | slice
          box        | radius=1.5                     | whole radii
          percentile | percentile=101                 | from 0 to 100
          unsharp    | weight=0.99999999999           | below 1
          convolve   | normalize                      | exactly one of
          convolve   | mask=1 mask_file=a             | exactly one of
          chain      | subtract                       | needs steps
          chain      | steps=[;]                      | no steps
          chain      | steps=[box; blur]              | Step 2 of the chain: There is no filter "blur"
          chain      | steps=[box radius=1 median]    | semicolon between steps
          chain      | steps=[box device=java]        | whole chain
          chain      | steps=[box; chain steps=[box radius=0.5]] | Step 2 of the chain: Step 1 of the chain
          chain      | steps=[chain]                  | needs steps
          chain      | steps=[box project=max]        | whole chain
          chain      | steps=[box project]            | whole chain
          chain      | steps=[box radios=1]           | are: radius, radius_y, radius_z, shape, border, border_value, subtract, divide.
          chain      | steps=[chain steps=[gaussian]] border=ignore | with a radius
          median     | channels=0                     | count from 1
          median     | channels=3-2                   | goes up
          median     | channels=1-999999999           | count from 1 to
          median     | channels=1,,2                  | 1,3-4
          median     | channels=1, 2                  | 1,3-4
          median     | channels=red                   | 1,3-4
          median     | channels=1 slice               | cannot go with channels
          median     | divide subtract                | cannot go with subtract
          median     | project=median                 | max, min, mean, sum
          median     | project=max in_place           | cannot go with project
          median     | project=max slice              | cannot go with project
          median     | virtual in_place               | cannot go with virtual
          median     | virtual save_to=x              | cannot go with save_to
          median     | virtual project=sum            | cannot go with project
          chain      | steps=[box; box radius=0.5]    | Step 2
          chain      | steps=[box radius_z=1] slice   | slice
          gaussian   | sigma_z=10001                  | limit of 10,000
          dog        | sigma2=1e300                   | limit of 10,000
          box        | radius_y=10001                 | limit of 10,000
          box        | radius=1001 shape=disc         | limit of 1,000
          median     | radius=1001 shape=square       | limit of 1,000
          median     | radius=100 radius_z=100        | limit of 8,000,000
          median     | radius=0 radius_z=10001        | limit of 10,000
          """)
  void refusesWithTheCause(String name, String typed, String words) {
    assertRefused(() -> parse(name, typed), words);
  }

  @Test
  void aStepIsToldWhereOutputGoes() {
    Options chain = parse("chain", "steps=[chain steps=[box border=constant border_value=-1]]");
    Node input = new Input(PixelType.UINT8, Region.ofSize(9, 9, 1));
    assertRefused(
        () ->
            new Step(chain, null, Block.allocate(Region.PIXEL, PixelType.UINT8), 0, new Effects())
                .addTo(input),
        "add output=32-bit. That goes outside the steps.");
  }

  @ParameterizedTest
  @CsvSource({
    "box, radius=10000 radius_z=10000, 10000",
    "maximum, radius=10000 shape=square, 10000",
    "median, radius=1000, 1000",
    "median, radius=99 radius_z=99, 99"
  })
  void acceptsTheLimitsThemselves(String name, String typed, int halo) {
    Node input = new Input(PixelType.UINT8, Region.ofSize(9, 9, 9));
    assertThat(
            new Step(
                    parse(name, typed),
                    null,
                    Block.allocate(Region.PIXEL, PixelType.UINT8),
                    0,
                    new Effects())
                .addTo(input)
                .reach()
                .on(Axis.X))
        .isEqualTo(halo);
  }

  @Test
  void limitsTheSteps() {
    assertThat(parse("chain", "steps=[" + "box;".repeat(64) + "]").get(Chain.STEPS)).hasSize(64);
    assertRefused(() -> parse("chain", "steps=[" + "box;".repeat(65) + "]"), "64 steps");
    assertRefused(
        () -> parse("chain", "steps=[chain ".repeat(50_000) + "]".repeat(50_000)), "64 steps");
    String half = "chain steps=[" + "box;".repeat(32) + "];";
    assertRefused(() -> parse("chain", "steps=[" + half + half + "]"), "64 steps");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r", " \n\n\t", ";\n"})
  void aLineThatStartsWithAFilterStartsAStep(String end) {
    String lines =
        "box"
            + end
            + "Percentile radius=1\n percentile=20\nsubtract"
            + end
            + "chain steps=[median"
            + end
            + "convolve mask=[1\n2]]"
            + end;
    assertThat(parse("chain", "steps=[" + lines + "]").toText())
        .isEqualTo(
            "steps=[box; percentile radius=1 percentile=20 subtract; chain steps=[median; convolve mask=[1; 2]]]");
  }

  @Test
  void defaultsFollowOtherKeys() {
    assertThat(new Sizes(parse("gaussian", "sigma=7"), null).sigmas(Keys.SIGMA, Keys.SIGMA_Z))
        .containsExactly(7, 7, 0);
    assertThat(parse("unsharp", null).get(Keys.SIGMA)).isEqualTo(1);
    assertThat(border("median", "")).isEqualTo(Border.NEAREST);
    assertThat(border("median", "radius_z=1")).isEqualTo(Border.IGNORE);
    assertThat(border("box", "radius_z=1")).isEqualTo(Border.NEAREST);
    assertThat(border("box", "shape=ellipsoid")).isEqualTo(Border.IGNORE);
    assertThat(parse("box", "").given(Keys.DEVICE)).isNull();
  }

  private static Border border(String name, String typed) {
    Node input = new Input(PixelType.UINT8, Region.ofSize(9, 9, 9));
    Node result =
        new Step(
                parse(name, typed),
                null,
                Block.allocate(Region.PIXEL, PixelType.UINT8),
                0,
                new Effects())
            .addTo(input);
    return ((Stencil) result).outside().border();
  }

  @Property(tries = 500, seed = "5")
  void anyTextAndNumberReplay(
      @ForAll
          @NotBlank
          @StringLength(min = 1, max = 8)
          @Chars({'a', ' ', '[', ']', '\'', '"', ';', '=', '\\', '\n', 'µ', 0xa0})
          String text,
      @ForAll @DoubleRange(max = 10_000) @Scale(17) double sigma) {
    Options blur = Options.of(Filters.GAUSSIAN).with(Keys.SIGMA, sigma);
    Options convolve = Options.of(Filters.CONVOLVE).with(Convolve.MASK_FILE, text);
    Options chain = Chain.of(List.of(convolve, blur, convolve)).with(Keys.TITLE, text);
    Options replayed = Options.parse(Filters.CHAIN, chain.toText());
    assertThat(replayed.get(Keys.TITLE)).isEqualTo(text);
    assertThat(replayed.get(Chain.STEPS).get(2).get(Convolve.MASK_FILE)).isEqualTo(text);
    assertThat(replayed.get(Chain.STEPS).get(1).get(Keys.SIGMA)).isEqualTo(sigma);
  }
}
