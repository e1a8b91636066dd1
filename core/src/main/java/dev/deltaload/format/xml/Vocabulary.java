package dev.deltaload.format.xml;

import java.util.HashSet;
import java.util.Set;
import javax.xml.stream.XMLStreamReader;

/** Counts the different names in a document. The parser keeps each, and slows down with many. */
public final class Vocabulary {
  public static final int LIMIT = 50_000;

  private final Set<String> names = new HashSet<>();

  /** Takes in the start tag at which the parser stands, and gives the count so far. */
  public int count(XMLStreamReader xml) {
    names.add(xml.getLocalName());
    for (int i = 0; i < xml.getAttributeCount(); i++) {
      names.add(xml.getAttributeLocalName(i));
    }
    return names.size();
  }
}
