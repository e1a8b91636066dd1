package dev.deltaload.feed.run;

import dev.deltaload.Change;
import dev.deltaload.DeltaloadException;
import dev.deltaload.Reject;
import dev.deltaload.Row;
import dev.deltaload.feed.config.TableConfig;
import dev.deltaload.feed.deliver.Delivery;
import dev.deltaload.feed.deliver.Delta;
import dev.deltaload.feed.deliver.Entry;
import dev.deltaload.feed.deliver.Outcome;
import dev.deltaload.feed.deliver.Target;
import dev.deltaload.feed.delta.KeyList;
import dev.deltaload.feed.delta.RejectFile;
import dev.deltaload.feed.delta.StoredDelta;
import dev.deltaload.feed.ledger.Comparison;
import dev.deltaload.feed.ledger.Counts;
import dev.deltaload.feed.ledger.Doubt;
import dev.deltaload.feed.ledger.Phase;
import dev.deltaload.feed.ledger.Run;
import dev.deltaload.feed.ledger.Status;
import dev.deltaload.feed.state.RunFolder;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes the stored delta of a run to its target. */
final class Courier implements Delivery {
  private final Work work;
  private final Run run;
  private final StoredDelta delta;
  private final Map<Change.Kind, Long> refused = new EnumMap<>(Change.Kind.class);
  private final List<Row> refusedRows = new ArrayList<>();
  private final RejectFile rejects;

  Courier(Work work) {
    this.work = work;
    this.run = work.run();
    this.delta = new StoredDelta(work.folder, run.compared(), work.progress("deliver"));
    this.rejects =
        new RejectFile(
            work.folder.file(RunFolder.REJECTS),
            work.settings().guard().maxRejects(),
            run.compared().counts().rejected());
  }

  /** Whether the target has anything to hear of. A table notes full runs and new columns too. */
  private boolean isNeeded() {
    Comparison comparison = run.compared();
    TableConfig table = work.settings().target().table();
    if (work.session.isDry()) {
      return false;
    }
    return comparison.counts().changes() > 0
        || (table != null
            && (isFull()
                || table.mode() == TableConfig.Mode.REPLACE
                || !comparison.columnsAdded().isEmpty()));
  }

  Outcome deliver() {
    work.awaitSyncs();
    if (!isNeeded()) {
      return Outcome.APPLIED;
    }
    work.useKey(delta.key());
    Target target = work.target();
    work.draft.in(Status.RUNNING, Phase.DELIVERING).failure(null);
    work.session.ledger.transaction(
        () -> {
          work.save();
          work.session.ledger.runs().saveCheckpoint(run.id(), null);
        });
    Outcome outcome = attempt(() -> target.deliver(this));
    if (outcome instanceof Outcome.Unknown unknown && work.settings().target().table() != null) {
      work.log(unknown.error().getMessage() + " Asking the table whether it has the run.");
      work.closeTarget();
      Outcome answer = recover();
      return answer instanceof Outcome.Failed ? new Outcome.Failed(unknown.error()) : answer;
    }
    return outcome;
  }

  /** Settles a delivery that began and was not confirmed. */
  Outcome recover() {
    if (!run.compared().basis().target().equals(work.shape().target())) {
      return abandon("the feed's target has changed since its delivery began");
    }
    if (work.settings().target().table() == null && !delta.isIntact()) {
      return abandon("its stored delta is damaged");
    }
    return attempt(() -> work.target().recover(this));
  }

  Outcome abandon(String why) {
    return new Outcome.Failed(
        DeltaloadException.outside(
            "Run %d was given up: %s. Its records are sent again.".formatted(run.id(), why), null),
        true);
  }

  private Outcome attempt(Supplier<Outcome> call) {
    try (rejects) {
      return call.get();
    } catch (DeltaloadException e) {
      return new Outcome.Unknown(e);
    }
  }

  @Override
  public long run() {
    return run.id();
  }

  @Override
  public String token() {
    return run.compared().token();
  }

  @Override
  public String file() {
    return run.compared().snapshot().name();
  }

  @Override
  public Instant time() {
    return run.origin().time();
  }

  @Override
  public @Nullable String watermark() {
    return run.compared().snapshot().watermark();
  }

  @Override
  public boolean isFull() {
    return run.compared().basis().fullBecause() != null;
  }

  @Override
  public boolean standsAlone() {
    return run.compared().basis().oldSide() == null && delta.deleted() == 0;
  }

  @Override
  public Delta delta() {
    return delta;
  }

  @Override
  public synchronized void reject(Entry entry, String reason) {
    rejects.add(new Reject(file(), entry.line(), reason, null, entry.row().toString()));
    Counts counts = run.compared().counts();
    rejects.check(counts.records() + counts.rejected());
    refused.merge(entry.kind(), 1L, Long::sum);
    refusedRows.add(entry.row());
  }

  @Override
  public synchronized long secureRejects() {
    if (!refusedRows.isEmpty()) {
      rejects.close();
      work.folder.sync(RunFolder.REJECTS);
      long checksum =
          listUndelivered(keys -> refusedRows.forEach(row -> keys.add(row, delta.key())));
      work.draft.doubt(
          new Doubt(
              refused.getOrDefault(Change.Kind.ADDED, 0L),
              refused.getOrDefault(Change.Kind.CHANGED, 0L),
              refused.getOrDefault(Change.Kind.DELETED, 0L),
              checksum));
      work.save();
    }
    return rejects.count();
  }

  /** Puts every key of the delta in doubt. If they are lost, the next run is a full one. */
  Doubt doubtAll() {
    boolean listable =
        delta.isIntact() && delta.columns().size() > 0 && run.compared().counts().changes() > 0;
    return new Doubt(0, 0, 0, listable ? listUndelivered(delta::listKeys) : -1);
  }

  private long listUndelivered(Consumer<KeyList> lister) {
    try (KeyList keys =
        new KeyList(work.folder.file(RunFolder.UNDELIVERED), run.compared().key())) {
      lister.accept(keys);
    }
    work.folder.sync(RunFolder.UNDELIVERED);
    work.folder.syncNames();
    return work.folder.checksum(RunFolder.UNDELIVERED);
  }

  @Override
  public synchronized Optional<String> checkpoint() {
    return work.session.ledger.runs().checkpoint(run.id());
  }

  @Override
  public synchronized void saveCheckpoint(String checkpoint) {
    work.session.ledger.runs().saveCheckpoint(run.id(), checkpoint);
  }

  @Override
  public Path workFolder() {
    return work.folder.work();
  }
}
