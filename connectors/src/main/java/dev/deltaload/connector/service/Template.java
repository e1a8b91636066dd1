package dev.deltaload.connector.service;

import dev.deltaload.DeltaloadException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Text with places for values, as in {@code {"sku": {sku}}}. A value is never read for places.
 *
 * @param end the text after the last place
 */
record Template(Syntax syntax, List<Place> places, String end) {
  private static final Pattern PLACE =
      Pattern.compile("\\{([^{}\"\\s](?:[^{}\"\\n]*[^{}\"\\s])?)}");

  /** A place, with the text before it. */
  record Place(String before, String name, boolean inQuotes) {}

  static Template parse(Syntax syntax, String text) {
    List<Place> places = new ArrayList<>();
    Matcher place = PLACE.matcher(text);
    int from = 0;
    boolean inQuotes = false;
    while (place.find()) {
      String before = text.substring(from, place.start());
      String quoting = syntax == Syntax.JSON ? before.replaceAll("\\\\.", "") : before;
      inQuotes ^= quoting.chars().filter(c -> c == '"').count() % 2 == 1;
      places.add(new Place(before, place.group(1), inQuotes));
      from = place.end();
    }
    return new Template(syntax, places, text.substring(from));
  }

  /** Refuses a place that is none of these. */
  Template allowing(String setting, Collection<String> names) {
    for (Place place : places) {
      if (!names.contains(place.name())) {
        throw DeltaloadException.usage(
            "%s: nothing is called {%s}. Choose from: %s."
                .formatted(setting, place.name(), String.join(", ", names)));
      }
    }
    return this;
  }

  /** The two templates on either side of a place. */
  List<Template> around(int place) {
    return List.of(
        new Template(syntax, places.subList(0, place), places.get(place).before()),
        new Template(syntax, places.subList(place + 1, places.size()), end));
  }

  String fill(Map<String, String> values) {
    StringBuilder out = new StringBuilder();
    for (Place place : places) {
      syntax.write(values.get(place.name()), place.inQuotes(), out.append(place.before()));
    }
    return out.append(end).toString();
  }
}
