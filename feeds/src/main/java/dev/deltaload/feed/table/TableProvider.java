package dev.deltaload.feed.table;

import dev.deltaload.feed.config.TargetConfig;
import dev.deltaload.feed.deliver.Target;
import dev.deltaload.feed.deliver.TargetContext;
import dev.deltaload.feed.deliver.TargetProvider;

/** Opens the targets that are tables. */
public final class TableProvider implements TargetProvider {
  @Override
  public boolean handles(TargetConfig target) {
    return target.table() != null;
  }

  @Override
  public Target open(TargetContext context) {
    return new TableTarget(new Plan(context));
  }
}
