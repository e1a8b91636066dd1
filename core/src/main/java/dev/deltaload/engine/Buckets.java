package dev.deltaload.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Entries of two words, sorted into numbered buckets by several threads, then read bucket by
 * bucket.
 *
 * <p>Each {@link Writer} fills one open page per bucket, which stays in the cache. Full pages go,
 * one after another, into large slabs, and full slabs stay in memory or spill.
 */
final class Buckets {
  static final int ENTRY_BYTES = 16;

  private static final int SLAB_PAGES = 256;
  private static final int PREFETCH_PAGES = 16;

  /** Pages in memory, or else at a position in the spill file. */
  private static final class Slab {
    long @Nullable [] words;
    long spilledAt;

    Slab(long[] words) {
      this.words = words;
    }
  }

  private final int count;
  private final int pageWords;
  private final Spill spill;
  private final List<Writer> writers = new CopyOnWriteArrayList<>();

  Buckets(int count, int pageSize, Spill spill) {
    this.count = count;
    this.pageWords = 2 * pageSize;
    this.spill = spill;
  }

  int count() {
    return count;
  }

  /** The entries in one bucket. */
  long size(int bucket) {
    long words = 0;
    for (Writer writer : writers) {
      words += (long) writer.pageCounts[bucket] * pageWords + writer.next[bucket] % pageWords;
    }
    return words / 2;
  }

  Writer writer() {
    Writer writer = new Writer();
    writers.add(writer);
    return writer;
  }

  /** One thread's readers, one for each writer. For use when all writing is done. */
  Reader[] readers() {
    Spill.Port port = spill.new Port();
    Reader[] readers = new Reader[writers.size()];
    Arrays.setAll(readers, i -> new Reader(writers.get(i), port));
    return readers;
  }

  /** Adds entries for one thread. */
  final class Writer {
    private final long[] open = new long[count * pageWords];
    private final int[] next = new int[count];
    private final int[][] pages = new int[count][0];
    private final int[] pageCounts = new int[count];
    private final List<Slab> slabs = new ArrayList<>();
    private final Spill.Port port = spill.new Port();
    private long[] slab = new long[0];
    private int pagesWritten;

    private Writer() {
      Arrays.setAll(next, bucket -> bucket * pageWords);
    }

    void add(int bucket, long first, long second) {
      int at = next[bucket];
      open[at] = first;
      open[at + 1] = second;
      at += 2;
      if ((at & (pageWords - 1)) == 0) {
        at -= pageWords;
        closePage(bucket, at);
      }
      next[bucket] = at;
    }

    private void closePage(int bucket, int at) {
      int place = pagesWritten % SLAB_PAGES;
      if (place == 0) {
        nextSlab();
      }
      System.arraycopy(open, at, slab, place * pageWords, pageWords);
      if (pageCounts[bucket] == pages[bucket].length) {
        pages[bucket] = Arrays.copyOf(pages[bucket], 2 * pageCounts[bucket] + 16);
      }
      pages[bucket][pageCounts[bucket]++] = pagesWritten++;
    }

    private void nextSlab() {
      if (slabs.isEmpty() || spill.reserve(8L * slab.length)) {
        slab = new long[SLAB_PAGES * pageWords];
      } else {
        Slab full = slabs.get(slabs.size() - 1);
        full.spilledAt = port.write(slab);
        full.words = null;
      }
      slabs.add(new Slab(slab));
    }
  }

  /** Goes through what one writer put into a bucket, in its order, page by page. */
  final class Reader {
    /** The page is {@code words[from]} up to {@code words[to]}. */
    long[] words = new long[0];

    int from;
    int to;

    private final Writer writer;
    private final Spill.Port port;
    private final long[] loaded = new long[pageWords];
    private int bucket;
    private int page;

    private Reader(Writer writer, Spill.Port port) {
      this.writer = writer;
      this.port = port;
    }

    void open(int bucket) {
      this.bucket = bucket;
      page = 0;
      from = to = 0;
    }

    boolean nextPage() {
      if (page < writer.pageCounts[bucket]) {
        if (page % PREFETCH_PAGES == 0) {
          prefetch();
        }
        int number = writer.pages[bucket][page++];
        Slab slab = writer.slabs.get(number / SLAB_PAGES);
        from = number % SLAB_PAGES * pageWords;
        if (slab.words != null) {
          words = slab.words;
        } else {
          port.read(slab.spilledAt + 8L * from, loaded);
          words = loaded;
          from = 0;
        }
        to = from + pageWords;
        return true;
      }
      words = writer.open;
      to = writer.next[bucket];
      from = page++ == writer.pageCounts[bucket] ? bucket * pageWords : to;
      return from < to;
    }

    /** Touches the next pages, which lie far apart, so that their cache misses overlap. */
    private void prefetch() {
      int[] numbers = writer.pages[bucket];
      long sum = 0;
      for (int i = Math.min(page + PREFETCH_PAGES, writer.pageCounts[bucket]) - 1; i >= page; i--) {
        long[] slab = writer.slabs.get(numbers[i] / SLAB_PAGES).words;
        int start = numbers[i] % SLAB_PAGES * pageWords;
        for (int word = 0; slab != null && word < pageWords; word += 8) {
          sum += slab[start + word];
        }
      }
      // Without a store, the compiler would drop the loop.
      loaded[0] = sum;
    }
  }
}
