package dev.deltaload.spark.files;

import dev.deltaload.DeltaloadException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** The outputs of one comparison, which appear all together or not at all. */
public final class Drafts implements AutoCloseable {
  private final Hadoop hadoop;
  private final List<Path> taken = new ArrayList<>();

  /** The first output comes last, since it is the one that readers wait for. */
  private final List<Draft> drafts = new ArrayList<>();

  public Drafts(Hadoop hadoop, List<Part> inputs) {
    this.hadoop = hadoop;
    inputs.forEach(input -> taken.add(input.path()));
  }

  public Draft folder(String name) {
    return begin(name, true);
  }

  public Draft file(String name) {
    return begin(name, false);
  }

  private Draft begin(String name, boolean isFolder) {
    Draft draft = new Draft(hadoop, name, isFolder);
    Path target = draft.target();
    if (taken.stream().anyMatch(it -> Part.isWithin(target, it) || Part.isWithin(it, target))) {
      throw DeltaloadException.usage(
          name + ": overlaps an input or another output, which would be lost. Name another place.");
    }
    taken.add(target);
    draft.begin();
    drafts.add(0, draft);
    return draft;
  }

  public void commit() {
    List<Draft> published = new ArrayList<>();
    try {
      for (Draft draft : drafts) {
        draft.publish();
        published.add(draft);
      }
      drafts.forEach(Draft::mark);
    } catch (RuntimeException e) {
      published.forEach(Draft::withdraw);
      throw e;
    }
  }

  @Override
  public void close() {
    drafts.forEach(Draft::discard);
  }
}
