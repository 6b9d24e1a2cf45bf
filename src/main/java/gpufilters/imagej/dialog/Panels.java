package gpufilters.imagej.dialog;

import java.awt.Component;
import java.awt.GridBagConstraints;
import java.awt.GridBagLayout;
import java.awt.Insets;
import java.awt.Panel;

/** Lays out the parts of a dialog. A hidden part takes no room. */
final class Panels {
  private static final int GAP = 4;
  private static final int COLUMN_GAP = 16;

  private Panels() {}

  /** Small parts in a line. */
  static Panel row(Component... parts) {
    return beside(GAP, GridBagConstraints.WEST, parts);
  }

  /** Large parts side by side, level at the top. */
  static Panel columns(Component... parts) {
    return beside(COLUMN_GAP, GridBagConstraints.NORTHWEST, parts);
  }

  /** Parts below each other, which stay at the top left of any spare room. */
  static Panel column(Component... parts) {
    Panel column = grid();
    for (Component part : parts) {
      addRow(column, part);
    }
    GridBagConstraints corner = new GridBagConstraints();
    corner.anchor = GridBagConstraints.NORTHWEST;
    corner.weightx = 1;
    corner.weighty = 1;
    Panel room = grid();
    room.add(column, corner);
    return room;
  }

  static Panel grid() {
    return new Panel(new GridBagLayout());
  }

  static void addRow(Panel grid, Component part) {
    grid.add(part, cell(GridBagConstraints.REMAINDER, GridBagConstraints.WEST, 0));
  }

  static void addRow(Panel grid, Component label, Component input) {
    grid.add(label, cell(1, GridBagConstraints.EAST, 0));
    grid.add(input, cell(GridBagConstraints.REMAINDER, GridBagConstraints.WEST, GAP));
  }

  private static GridBagConstraints cell(int width, int anchor, int left) {
    GridBagConstraints cell = new GridBagConstraints();
    cell.gridwidth = width;
    cell.anchor = anchor;
    cell.weightx = width == 1 ? 0 : 1;
    cell.insets = new Insets(0, left, GAP, 0);
    return cell;
  }

  private static Panel beside(int gap, int anchor, Component... parts) {
    Panel panel = grid();
    for (Component part : parts) {
      GridBagConstraints cell = new GridBagConstraints();
      cell.anchor = anchor;
      cell.insets = new Insets(0, panel.getComponentCount() == 0 ? 0 : gap, 0, 0);
      panel.add(part, cell);
    }
    return panel;
  }
}
