package gpufilters.cli.tiff;

import gpufilters.FilterException;
import gpufilters.image.Axis;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.ls.DOMImplementationLS;
import org.w3c.dom.ls.LSSerializer;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** The XML of an OME-TIFF file, as a tree. */
final class OmeXml {
  /** XML 1.0 cannot hold these characters, not even escaped. */
  private static final Pattern FORBIDDEN =
      Pattern.compile("[^\\t\\n\\r\\x20-\\x{D7FF}\\x{E000}-\\x{FFFD}\\x{10000}-\\x{10FFFF}]");

  static final List<Axis> MEASURED = List.of(Axis.X, Axis.Y, Axis.Z, Axis.T);

  private OmeXml() {}

  static boolean isOme(String description) {
    return description.stripLeading().startsWith("<")
        && description.contains("openmicroscopy.org/Schemas/OME");
  }

  static Element parse(String xml) {
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      DocumentBuilder builder = factory.newDocumentBuilder();
      builder.setErrorHandler(new DefaultHandler());
      return builder.parse(new InputSource(new StringReader(xml.strip()))).getDocumentElement();
    } catch (SAXException | IOException | ParserConfigurationException e) {
      throw new FilterException("The OME-XML is damaged: " + e.getMessage(), e);
    }
  }

  /** None if the text is no XML. */
  static Optional<Element> tryParse(String xml) {
    try {
      return Optional.of(parse(xml));
    } catch (FilterException notXml) {
      return Optional.empty();
    }
  }

  /** A character that XML forbids becomes the replacement character. */
  static String text(Element root) {
    replaceForbidden(root);
    DOMImplementationLS dom = (DOMImplementationLS) root.getOwnerDocument().getImplementation();
    LSSerializer serializer = dom.createLSSerializer();
    // Its own declaration would say UTF-16.
    serializer.getDomConfig().setParameter("xml-declaration", false);
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>" + serializer.writeToString(root);
  }

  private static void replaceForbidden(Node node) {
    if (node instanceof Element) {
      for (int i = 0; i < node.getAttributes().getLength(); i++) {
        replaceForbidden(node.getAttributes().item(i));
      }
      for (Node child = node.getFirstChild(); child != null; child = child.getNextSibling()) {
        replaceForbidden(child);
      }
    } else {
      node.setNodeValue(FORBIDDEN.matcher(node.getNodeValue()).replaceAll("\ufffd"));
    }
  }

  static List<Element> children(Element parent, String name) {
    List<Element> found = new ArrayList<>();
    for (Node child = parent.getFirstChild(); child != null; child = child.getNextSibling()) {
      if (child instanceof Element element && name.equals(element.getLocalName())) {
        found.add(element);
      }
    }
    return found;
  }

  static void remove(Element parent, String... names) {
    Stream.of(names).forEach(name -> children(parent, name).forEach(parent::removeChild));
  }

  static Element pixels(Element image) {
    return children(image, "Pixels").stream()
        .findFirst()
        .orElseThrow(() -> new FilterException("In the OME-XML, an Image has no Pixels."));
  }

  static String stepName(Axis axis) {
    return axis == Axis.T ? "TimeIncrement" : "PhysicalSize" + axis;
  }

  static double number(Element element, String name, double fallback) {
    String text = element.getAttribute(name);
    try {
      return text.isEmpty() ? fallback : Double.parseDouble(text);
    } catch (NumberFormatException e) {
      throw new FilterException("In the OME-XML, " + name + "=" + text + " is no number.", e);
    }
  }
}
