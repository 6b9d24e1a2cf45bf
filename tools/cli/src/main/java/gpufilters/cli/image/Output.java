package gpufilters.cli.image;

import java.util.Optional;
import java.util.function.Supplier;

/**
 * An image to be written, in any format.
 *
 * @param input passes on its notes and layout to an output of its own format
 * @param extremes where the input's display range does not suit: that of the pixels made so far
 * @param infoLine is asked for again once all pixels are made
 */
public record Output(
    ImageFile input,
    ImageInfo info,
    Producer producer,
    Optional<Extremes> extremes,
    Supplier<String> infoLine) {}
