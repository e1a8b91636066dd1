package dev.deltaload.feed.deliver;

import dev.deltaload.DeltaloadException;
import dev.deltaload.feed.config.TargetConfig;
import java.util.ServiceLoader;

/**
 * Opens one kind of target. Implementations are found by {@link ServiceLoader}, and load their
 * libraries only in {@link #open}.
 */
public interface TargetProvider {
  boolean handles(TargetConfig target);

  Target open(TargetContext context);

  /** Opens the target of a series with the provider that handles it. */
  static Target find(TargetContext context) {
    for (TargetProvider provider : ServiceLoader.load(TargetProvider.class)) {
      if (provider.handles(context.target())) {
        return provider.open(context);
      }
    }
    throw DeltaloadException.usage(
        context.place() + ": nothing on the class path delivers to this kind of target.");
  }
}
