package dev.deltaload.format;

import dev.deltaload.engine.RecordFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open file, which can also write others like itself. */
public interface SnapshotFile extends RecordFile {
  /** The lines at the end that are not records. */
  List<String> footer();

  /** Writes files with this one's header and spelling, and an operation column if one is named. */
  RecordWriter writer(@Nullable String opColumn);
}
