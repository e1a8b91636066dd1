package dev.deltaload.connector.pgp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltaload.connector.peer.Program;
import dev.deltaload.connector.peer.Project;
import dev.deltaload.feed.run.Report;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** GnuPG writes what a feed reads, and reads what it writes. */
class GnuPgIT {
  private static final String CSV =
      IntStream.range(0, 20_000)
          .mapToObj(i -> i + ",name " + i + "\n")
          .collect(Collectors.joining("", "sku,name\n", ""));

  @TempDir static Path keys;
  Project project;

  @BeforeAll
  static void makeKeys() throws Exception {
    Files.writeString(keys.resolve("gpg-agent.conf"), "s2k-count 65536\n");
    Files.writeString(keys.resolve("gpg.conf"), "disable-dirmngr\nno-auto-key-locate\n");
    gpg(keys, "--quick-gen-key rsa rsa2048 sign,encr");
    gpg(keys, "--quick-gen-key ed future-default default");
    gpg(keys, "-a -o rsa.sec --export-secret-keys rsa");
    gpg(keys, "-o rsa.pub --export rsa");
    gpg(keys, "-o ed.sec --export-secret-keys ed");
    gpg(keys, "-a -o ed.pub --export ed");
  }

  @AfterAll
  static void stopAgent() throws Exception {
    Program.run(keys, "gpgconf", "--homedir", keys.toString(), "--kill", "gpg-agent");
  }

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Project(folder);
    project.write("in/.keep", "");
    project.write("a.csv", CSV);
  }

  private static String gpg(Path folder, String arguments) throws Exception {
    String always = "gpg --batch --yes --pinentry-mode loopback --passphrase sesame --homedir ";
    return Program.run(folder, (always + keys + " " + arguments).split(" "));
  }

  private void configure(String ours, String theirs, String format, String target) {
    project.configure(
        """
        feeds:
          f:
            source:
              folder: in
              min_age: 0s
              decrypt: {key: OURS.sec, passphrase: sesame, signed_by: THEIRS.pub}
            %s
            target: {folder: out, %s}
        """
            .formatted(format, target)
            .replace("OURS", keys + "/" + ours)
            .replace("THEIRS", keys + "/" + theirs));
  }

  @ParameterizedTest
  @CsvSource({
    "rsa, ed, -a, true, a.csv.asc",
    "ed, rsa, -z0, false, a.csv.pgp",
    "ed, ed, --cipher-algo=TWOFISH --compress-algo=bzip2 --textmode, false, a.csv.pgp"
  })
  void bothWays(String ours, String theirs, String options, boolean armor, String output)
      throws Exception {
    gpg(project.folder(), options + " -o in/a.csv.pgp -r " + ours + " -u " + theirs + " -se a.csv");
    configure(
        ours,
        theirs,
        "key: [sku]",
        "encrypt: {key: THEIRS.pub, armor: %s}, sign: {key: OURS.sec, passphrase: sesame}"
            .formatted(armor));
    project.load();

    assertThat(gpg(project.folder(), "--status-fd 1 -o back.csv -d out/" + output))
        .contains("DECRYPTION_OKAY", "GOODMDC")
        .containsPattern("GOODSIG \\w+ " + ours);
    assertThat(Files.readString(project.folder().resolve("back.csv")).replace("\r", "").equals(CSV))
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource({"'key: [sku]', 20000", "format: opaque, 1"})
  void aZipInsideIsUnpackedUnlessItIsOpaque(String format, long added) throws Exception {
    Path folder = project.folder();
    try (ZipOutputStream zip =
        new ZipOutputStream(Files.newOutputStream(folder.resolve("a.zip")))) {
      zip.putNextEntry(new ZipEntry("a.csv"));
      Files.copy(folder.resolve("a.csv"), zip);
    }
    gpg(folder, "-o in/a.zip.gpg -r ed -u rsa -se a.zip");
    configure("ed", "rsa", format, "sign: {key: OURS.sec, passphrase: sesame}");
    Report report = project.run();

    assertThat(Project.errors(report)).isEmpty();
    assertThat(report.runs().get(0).counts().added()).isEqualTo(added);
    gpg(folder, "-o back -d out/a.zip.pgp");
    assertThat(Files.mismatch(folder.resolve("back"), folder.resolve("a.zip"))).isEqualTo(-1);
  }

  @ParameterizedTest
  @CsvSource({
    "-z0 -r ed -u rsa -se, flip, damaged",
    "-r ed -u rsa -se, flip, damaged",
    "-z0 -r ed -u rsa -se, flip the end, damaged",
    "-z0 -r ed -u rsa -se, cut, damaged",
    "-a -r ed -u rsa -se, cut, damaged",
    "-r ed -u rsa -se, double, damaged",
    "-a -r ed -u rsa -se, double, damaged",
    "-r ed -u rsa -se, replace, is not encrypted",
    "-u rsa -s, , is not encrypted",
    "-r ed -e, , is not signed",
    "-r ed -u ed -se, , has no valid signature",
    "-r rsa -u rsa -se, , is not encrypted for the key",
    "--rfc2440 --cipher-algo AES -r ed -u rsa -se, , has no integrity check"
  })
  void aBadFileDeliversNothing(String options, String harm, String error) throws Exception {
    gpg(project.folder(), "-o in/a.csv.pgp " + options + " a.csv");
    Path file = project.folder().resolve("in/a.csv.pgp");
    byte[] bytes = Files.readAllBytes(file);
    switch (String.valueOf(harm)) {
      case "flip" -> bytes[bytes.length / 2] ^= 1;
      case "flip the end" -> bytes[bytes.length - 2] ^= 1;
      case "cut" -> bytes = Arrays.copyOf(bytes, bytes.length / 2);
      case "replace" -> bytes = Files.readAllBytes(project.folder().resolve("a.csv"));
      case "double" -> {
        bytes = Arrays.copyOf(bytes, 2 * bytes.length);
        System.arraycopy(bytes, 0, bytes, bytes.length / 2, bytes.length / 2);
      }
      default -> {}
    }
    Files.write(file, bytes);
    configure("ed", "rsa", "key: [sku]", "");
    Report report = project.run();

    assertThat(Project.errors(report)).contains("a.csv.pgp", error);
    assertThat(report.exitCode()).isEqualTo(3);
    assertThat(project.folder().resolve("out")).doesNotExist();
  }

  @Test
  void aWrongPassphraseIsNotTheFilesFault() throws Exception {
    gpg(project.folder(), "-o in/a.csv.pgp -r ed -u rsa -se a.csv");
    configure("ed", "rsa", "key: [sku]", "");
    Path yaml = project.folder().resolve("deltaload.yaml");
    project.configure(Files.readString(yaml).replace("sesame", "barley"));
    Report report = project.run();

    assertThat(Project.errors(report)).contains("Check its passphrase").doesNotContain("barley");
    assertThat(report.exitCode()).isEqualTo(2);
  }
}
