package dev.deltaload.feed.table;

import dev.deltaload.Columns;
import dev.deltaload.CompareOptions;
import dev.deltaload.DeltaloadException;
import dev.deltaload.feed.deliver.Delivery;
import dev.deltaload.feed.deliver.LiveRows;
import dev.deltaload.feed.deliver.Outcome;
import dev.deltaload.feed.deliver.TableState;
import dev.deltaload.feed.deliver.Target;
import dev.deltaload.feed.deliver.TargetContext;
import dev.deltaload.feed.jdbc.Session;
import dev.deltaload.feed.jdbc.Vendor;
import dev.deltaload.feed.table.Commits.Commit;
import dev.deltaload.feed.table.dialect.Column;
import dev.deltaload.feed.table.dialect.Dialect;
import dev.deltaload.feed.table.dialect.Table;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table that takes each delta in one transaction, and remembers that it did. */
public final class TableTarget implements Target {
  private final Plan plan;
  private @Nullable Session session;

  /** The table as {@link #state} last found it. */
  private @Nullable Binding seen;

  private boolean looked;

  private interface Work<T> {
    T on(Dialect dialect) throws SQLException;
  }

  public TableTarget(TargetContext context) {
    this.plan = new Plan(context);
  }

  @Override
  public Optional<TableState> state() {
    looked = true;
    if (plan.address.isMissingFile()) {
      return Optional.of(new TableState(false, false, null, null));
    }
    return read(
        dialect -> {
          seen =
              dialect.find(plan.name).map(table -> new Binding(plan, dialect, table)).orElse(null);
          Optional<Commit> last = new Commits(plan, dialect).last();
          return Optional.of(
              new TableState(
                  seen != null,
                  seen != null && seen.hasRows(true),
                  last.map(Commit::token).orElse(null),
                  last.map(Commit::time).orElse(null)));
        });
  }

  /** In a table of Deltaload's, a key's type is the one by which the feed compares it already. */
  @Override
  public CompareOptions compare(CompareOptions options) {
    if (!looked) {
      state();
    }
    if (seen == null || seen.table.own()) {
      return options;
    }
    Map<String, Field> parts = new HashMap<>();
    for (int i = 0; i < plan.key().size(); i++) {
      String name = plan.key().get(i);
      Column column = seen.table.column(name).orElse(null);
      if (column != null) {
        parts.put(plan.mapping.key().get(i), new Field(column, seen.declared(name), true));
      }
    }
    return Field.compareAsStored(options, parts);
  }

  @Override
  public LiveRows spool(Columns columns, Path file) {
    return read(
        dialect -> {
          List<String> names = new ArrayList<>(columns.names());
          new Commits(plan, dialect).last().ifPresent(last -> names.addAll(last.supplied()));
          Table table =
              dialect.find(plan.name).orElseThrow(() -> plan.usage("it has just been dropped."));
          return new Spool(new Binding(plan, dialect, table), names).to(file);
        });
  }

  @Override
  public Outcome deliver(Delivery delivery) {
    try {
      Dialect dialect = connect();
      new Transaction(plan, dialect, delivery).write();
      return commit(dialect.session(), delivery);
    } catch (Hooks.Committed e) {
      return new Outcome.Failed(
          DeltaloadException.usage(e.getMessage() + ". Call nothing that commits."), true);
    } catch (SQLException e) {
      return new Outcome.Failed(explain(e, delivery));
    } catch (DeltaloadException e) {
      return new Outcome.Failed(e);
    } finally {
      close();
    }
  }

  private Outcome commit(Session open, Delivery delivery) throws SQLException {
    try {
      plan.context.disk().commit(open::commit);
      return Outcome.APPLIED;
    } catch (SQLException e) {
      if (open.vendor().refuses(e)) {
        throw e;
      }
      return settle(delivery, plan.address.failure(e));
    }
  }

  @Override
  public Outcome recover(Delivery delivery) {
    return settle(
        delivery,
        DeltaloadException.outside(
            "table " + plan.name + ": the run was cut off before its commit. Run it again.", null));
  }

  /** Asks the database, on a new connection, whether a delivery was committed. */
  private Outcome settle(Delivery delivery, DeltaloadException otherwise) {
    close();
    try {
      return !plan.address.isMissingFile() && new Commits(plan, connect()).holds(delivery)
          ? Outcome.APPLIED
          : new Outcome.Failed(otherwise);
    } catch (SQLException e) {
      return new Outcome.Unknown(plan.address.failure(e));
    } finally {
      close();
    }
  }

  private DeltaloadException explain(SQLException failure, Delivery delivery) {
    if (!plan.address.vendor().refuses(failure)) {
      return plan.address.failure(plan.address + ", table " + plan.name, failure);
    }
    DeltaloadException unplaced =
        new DeltaloadException(
            DeltaloadException.Kind.BAD_DATA,
            "%s: table %s refuses the delta: %s. Correct the data, or the table."
                .formatted(delivery.file(), plan.name, plan.address.reason(failure)),
            failure);
    close();
    try {
      return new Transaction(plan, connect(), delivery).findRefused().orElse(unplaced);
    } catch (SQLException | DeltaloadException e) {
      unplaced.addSuppressed(e);
      return unplaced;
    }
  }

  private <T> T read(Work<T> work) {
    boolean keep = false;
    try {
      T result = work.on(connect());
      // While a SQLite file is open, other feeds wait for their turn.
      keep = plan.address.vendor() != Vendor.SQLITE;
      return result;
    } catch (SQLException e) {
      throw plan.address.failure(e);
    } finally {
      if (!keep) {
        close();
      }
    }
  }

  private Dialect connect() throws SQLException {
    if (session == null) {
      session = Session.open(plan.address);
    }
    return Dialect.of(session);
  }

  @Override
  public void close() {
    if (session != null) {
      session.close();
      session = null;
    }
  }
}
