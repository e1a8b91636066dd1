package dev.deltaload.feed.folder;

import dev.deltaload.feed.config.TargetConfig;
import dev.deltaload.feed.deliver.Target;
import dev.deltaload.feed.deliver.TargetContext;
import dev.deltaload.feed.deliver.TargetProvider;
import dev.deltaload.feed.store.Stores;

/** Opens folder targets, in whatever store their connection names. */
public final class FolderProvider implements TargetProvider {
  public FolderProvider() {}

  @Override
  public boolean handles(TargetConfig target) {
    return target.outbox() != null;
  }

  @Override
  public Target open(TargetContext context) {
    return new FolderTarget(
        context, Stores.open(context.config(), context.target().connection(), context.disk()));
  }
}
