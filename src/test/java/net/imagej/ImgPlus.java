package net.imagej;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.imagej.axis.CalibratedAxis;
import net.imglib2.display.ColorTable;
import net.imglib2.img.Img;
import net.imglib2.img.ImgView;
import net.imglib2.img.WrappedImg;
import net.imglib2.type.Type;

/** An image with a name, axes and display settings. */
@SuppressWarnings("deprecation")
public class ImgPlus<T extends Type<T>> extends ImgView<T> implements WrappedImg<T> {
  private final CalibratedAxis[] axes;
  private final List<ColorTable> tables = new ArrayList<>();
  private final Map<String, Double> ranges = new HashMap<>();
  private final Map<String, Object> properties = new HashMap<>();
  private String name;
  private int validBits;

  public ImgPlus(Img<T> img, String name, CalibratedAxis... axes) {
    super(img, null);
    this.name = name;
    this.axes = axes;
  }

  /** Takes neither the display ranges nor the properties. */
  public ImgPlus(Img<T> img, ImgPlus<?> like) {
    this(img, like.name, like.axes);
    tables.addAll(like.tables);
    validBits = like.validBits;
  }

  @Override
  public Img<T> getImg() {
    return (Img<T>) getSource();
  }

  public CalibratedAxis axis(int d) {
    return axes[d];
  }

  public String getName() {
    return name;
  }

  public void setName(String name) {
    this.name = name;
  }

  public int getValidBits() {
    return validBits;
  }

  public void setValidBits(int bits) {
    validBits = bits;
  }

  public double getChannelMinimum(int channel) {
    return ranges.getOrDefault("min" + channel, Double.NaN);
  }

  public void setChannelMinimum(int channel, double value) {
    ranges.put("min" + channel, value);
  }

  public double getChannelMaximum(int channel) {
    return ranges.getOrDefault("max" + channel, Double.NaN);
  }

  public void setChannelMaximum(int channel, double value) {
    ranges.put("max" + channel, value);
  }

  public void initializeColorTables(int count) {
    tables.addAll(Collections.nCopies(count, null));
  }

  public int getColorTableCount() {
    return tables.size();
  }

  public ColorTable getColorTable(int index) {
    return index < tables.size() ? tables.get(index) : null;
  }

  public void setColorTable(ColorTable table, int index) {
    tables.set(index, table);
  }

  public Map<String, Object> getProperties() {
    return properties;
  }
}
