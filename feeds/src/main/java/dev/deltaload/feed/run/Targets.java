package dev.deltaload.feed.run;

import dev.deltaload.DeltaloadException;
import dev.deltaload.feed.deliver.Target;
import dev.deltaload.feed.deliver.TargetContext;
import dev.deltaload.feed.deliver.TargetProvider;
import dev.deltaload.feed.folder.FolderTarget;
import dev.deltaload.feed.table.TableTarget;
import java.util.ServiceLoader;

/** Opens the target of a series. Our own kinds come first: a search opens every jar. */
final class Targets {
  private Targets() {}

  static Target open(TargetContext context) {
    if (context.target().outbox() != null) {
      return new FolderTarget(context);
    } else if (context.target().table() != null) {
      return new TableTarget(context);
    }
    for (TargetProvider provider : ServiceLoader.load(TargetProvider.class)) {
      if (provider.handles(context.target())) {
        return provider.open(context);
      }
    }
    throw DeltaloadException.usage(
        context.place() + ": nothing on the class path delivers to this kind of target.");
  }
}
