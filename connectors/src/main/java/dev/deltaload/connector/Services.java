package dev.deltaload.connector;

import dev.deltaload.connector.service.ServiceTarget;
import dev.deltaload.feed.config.TargetConfig;
import dev.deltaload.feed.deliver.Target;
import dev.deltaload.feed.deliver.TargetContext;
import dev.deltaload.feed.deliver.TargetProvider;

/** The targets that have a URL. */
public final class Services implements TargetProvider {
  @Override
  public boolean handles(TargetConfig target) {
    return target.service() != null;
  }

  @Override
  public Target open(TargetContext context) {
    return ServiceTarget.open(context);
  }
}
