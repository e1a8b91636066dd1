package dev.deltaload.feed.mapping;

import dev.deltaload.CompareOptions;
import dev.deltaload.Input;
import dev.deltaload.ReadOptions;
import dev.deltaload.feed.config.FeedConfig;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** What a feed does to its records between source and target. */
public final class Mapping {
  private final FeedConfig feed;

  private Mapping(FeedConfig feed) {
    this.feed = feed;
  }

  /** The mapping of one series, with its files read. */
  public static Mapping of(FeedConfig feed) {
    return new Mapping(feed);
  }

  /** Changes whenever the same compared snapshot would come to mean other rows in the target. */
  public String definition() {
    return "";
  }

  /** How to read the source. */
  public ReadOptions format() {
    return feed.format();
  }

  /**
   * Writes the snapshot to compare, and counts the source records. Empty if the source itself is
   * compared.
   */
  public OptionalLong prepare(Input source, Preparation preparation) {
    return OptionalLong.empty();
  }

  /** The key in the compared snapshot: the same parts as the feed's, in the same order. */
  public List<String> key() {
    return feed.key();
  }

  /** How two compared snapshots are compared. */
  public CompareOptions compare() {
    return feed.compare();
  }

  /** Empty if compared records go to the target as they are. */
  public Optional<Conversion> conversion(RunValues run) {
    return Optional.empty();
  }
}
