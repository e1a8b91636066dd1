package dev.deltaload.feed;

import dev.deltaload.feed.run.RunRequest;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an empty site. */
abstract class SiteTest {
  static final String INBOX = "source: {folder: in}";
  static final String KEY = "key: [id]";
  static final String TABLE = "target: {table: t}";
  static final String FOLDER = "target: {folder: out}";
  static final RunRequest ASK = RunRequest.DEFAULT;

  Site site;

  @BeforeEach
  void createSite(@TempDir Path root) {
    site = new Site(root);
  }
}
