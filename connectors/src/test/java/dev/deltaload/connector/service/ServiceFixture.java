package dev.deltaload.connector.service;

import dev.deltaload.connector.peer.Project;
import dev.deltaload.connector.peer.Service;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A feed from a folder to a service. */
@Timeout(60)
abstract class ServiceFixture {
  Project project;
  Service service;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    project = new Project(folder);
    service = new Service();
  }

  @AfterEach
  void stop() {
    service.close();
  }

  /** Settings of the feed, then of its target, one a line. */
  void configure(String feed, String url, String target) {
    project.configure(
        """
        feeds:
          items:
            source: {folder: in, min_age: 0s}
            guard: {max_deletes: 100%%}
        %s    target:
              url: "%s"
        %s"""
            .formatted(feed.indent(4), url, target.indent(6)));
  }

  void configure(String target) {
    configure("key: [sku]", service.url(), target);
  }

  void snapshot(int day, String csv) {
    project.write("in/" + day + ".csv", csv);
  }
}
