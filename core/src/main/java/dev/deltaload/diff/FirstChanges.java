package dev.deltaload.diff;

import dev.deltaload.Change;
import java.util.ArrayList;
import java.util.List;

/** The first few changed, added and deleted records of a delta, to show to a person. */
final class FirstChanges {
  private final List<Head<Change>> heads = new ArrayList<>();

  FirstChanges(int ofEachKind) {
    for (Change.Kind kind : List.of(Change.Kind.CHANGED, Change.Kind.ADDED, Change.Kind.DELETED)) {
      heads.add(Head.ofChanges(kind, ofEachKind));
    }
  }

  List<Head<Change>> sinks() {
    return heads;
  }

  List<Change> changes() {
    return heads.stream().flatMap(head -> head.kept().stream()).toList();
  }
}
