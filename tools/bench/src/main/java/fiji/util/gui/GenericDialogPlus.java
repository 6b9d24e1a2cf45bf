package fiji.util.gui;

/** An empty stand-in: CLIJ2 needs this type to load, and Maven Central lacks it. */
public class GenericDialogPlus {}
