package gpufilters.installed;

import gpufilters.launcher.InstallerJar;
import java.awt.Component;
import java.awt.Container;
import java.awt.Window;
import java.io.File;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import javax.swing.JFileChooser;
import javax.swing.JOptionPane;
import javax.swing.JTextArea;
import javax.swing.Timer;

/** Starts the installer as a double click does, picks each argument in turn, and prints replies. */
final class InstallerUser {
  private InstallerUser() {}

  public static void main(String[] folders) {
    Deque<String> left = new ArrayDeque<>(List.of(folders));
    Timer timer = new Timer(100, null);
    timer.addActionListener(
        event -> {
          for (Window window : Window.getWindows()) {
            if (window.isShowing()) {
              answer(window, left, timer);
            }
          }
        });
    timer.start();
    InstallerJar.main(new String[0]);
  }

  private static void answer(Component part, Deque<String> folders, Timer timer) {
    if (part instanceof JFileChooser chooser) {
      chooser.setSelectedFile(new File(folders.pop()));
      chooser.approveSelection();
    } else if (part instanceof JTextArea area) {
      System.out.println(area.getText());
    } else if (part instanceof Container container) {
      Arrays.stream(container.getComponents()).forEach(each -> answer(each, folders, timer));
      if (part instanceof JOptionPane message) {
        message.setValue(JOptionPane.OK_OPTION);
        if (folders.isEmpty()) {
          timer.stop();
        }
      }
    }
  }
}
