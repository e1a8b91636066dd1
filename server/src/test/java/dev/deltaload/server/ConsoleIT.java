package dev.deltaload.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Needs chromium and chromedriver on the PATH. */
class ConsoleIT {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";

  @TempDir Path folder;
  private Site site;
  private ChromeDriver browser;

  @BeforeEach
  void start() {
    site = new Site(folder, Site.PRODUCTS, Map.of(), Clock.systemUTC());
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(program("chromium"))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    browser =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(program("chromedriver"))
                .build(),
            options);
  }

  @AfterEach
  void stop() {
    site.close();
    if (browser != null) {
      browser.quit();
    }
  }

  @Test
  void anOperatorUploadsInspectsAndApproves() throws Exception {
    browser.get(site.server.signInLink().orElseThrow());
    expect("Nothing is loaded yet");
    upload("products_1.csv", "sku,name\nA,Lamp\nB,Desk\n");
    expect("Run 1 loaded");

    browser.get(site.server.url() + "/feeds/products");
    upload("prices.csv", "sku\n");
    expect("Name the file like products_*.csv");
    upload("products_2.csv", "sku,name\nA," + MARKUP + "\nB,Desk\nC,Rug\n");
    expect("Run 2 loaded");
    assertThat(browser.findElement(By.tagName("ins")).getText()).isEqualTo(MARKUP);
    browser.findElement(By.cssSelector("[type=search]")).sendKeys("A", Keys.ENTER);
    Site.await("the filter", () -> text().contains("Lamp") && !text().contains("Rug"));
    press(By.linkText("A"));
    expect("products_1.csv:2");

    browser.manage().window().setSize(new Dimension(400, 800));
    browser.get(site.server.url());
    assertFitsTheWindow();
    upload("products_3.csv", "sku,name\n");
    expect("Nothing has been delivered");
    assertFitsTheWindow();
    assertThat(site.query("SELECT sku FROM products")).hasSize(3);
    press(By.id("apply"));
    browser.switchTo().alert().accept();
    expect("Run 3 loaded");
    assertThat(site.query("SELECT sku FROM products")).isEmpty();

    browser.get(site.server.url() + "/feeds/products");
    assertFitsTheWindow();
    press(By.id("run-products"));
    expect("Nothing new to load");
    press(By.id("sign-out"));
    expect("Sign in");
  }

  private void upload(String name, String content) throws IOException {
    Path file = Files.writeString(folder.resolve(name), content);
    press(By.id("upload-products"));
    browser.findElement(By.id("chooser")).sendKeys(file.toString());
  }

  /** By keyboard, which shows that each control can take the focus. */
  private void press(By control) {
    browser.findElement(control).sendKeys(Keys.ENTER);
  }

  private void expect(String words) throws Exception {
    Site.await(words, () -> text().contains(words));
  }

  private String text() {
    try {
      return browser.findElement(By.tagName("body")).getText().replaceAll("\\s+", " ");
    } catch (WebDriverException betweenPages) {
      return "";
    }
  }

  private void assertFitsTheWindow() {
    assertThat(browser.executeScript("return document.documentElement.scrollWidth <= innerWidth"))
        .isEqualTo(true);
  }

  private static File program(String name) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .map(place -> new File(place, name))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(() -> new AssertionError(name + " is not on the PATH."));
  }
}
