package dev.deltaload.spark;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.function.BiPredicate;
import org.apache.commons.io.output.ProxyOutputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.util.Progressable;

/** The local disk under the scheme {@code flaky}, which fails when a test tells it to. */
public final class FlakyFileSystem extends RawLocalFileSystem {
  /** Takes "open", "close" or "rename", and a path. */
  static volatile BiPredicate<String, Path> fails = (action, path) -> false;

  @Override
  public URI getUri() {
    return URI.create("flaky:///");
  }

  @Override
  public FSDataInputStream open(Path path, int buffer) throws IOException {
    check("open", path);
    return super.open(path, buffer);
  }

  @Override
  public FSDataOutputStream create(
      Path path, boolean overwrite, int buffer, short copies, long block, Progressable progress)
      throws IOException {
    OutputStream out =
        new ProxyOutputStream(super.create(path, overwrite, buffer, copies, block, progress)) {
          @Override
          public void close() throws IOException {
            super.close();
            check("close", path);
          }
        };
    return new FSDataOutputStream(out, null);
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    check("rename", to);
    return super.rename(from, to);
  }

  private static void check(String action, Path path) throws IOException {
    if (fails.test(action, path)) {
      throw new IOException("the disk is tired");
    }
  }
}
