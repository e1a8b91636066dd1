package dev.deltaload.connector.service;

import static dev.deltaload.connector.peer.Service.reply;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltaload.connector.peer.Program;
import dev.deltaload.connector.peer.Project;
import jakarta.jws.WebParam;
import jakarta.jws.WebService;
import jakarta.xml.ws.Endpoint;
import jakarta.xml.ws.soap.SOAPBinding;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Apache CXF is the service. It answers in MTOM. */
public class SoapTest extends ServiceFixture {
  private static final List<String> ITEMS = new CopyOnWriteArrayList<>();
  private static final Map<String, byte[]> FILES = new ConcurrentHashMap<>();
  private static final Map<String, Endpoint> ENDPOINTS = new HashMap<>();
  private static String url;

  @WebService(targetNamespace = "urn:shop")
  public static class Shop {
    public void load(@WebParam(name = "item") List<String> items) {
      if (items.contains("added bad")) {
        throw new IllegalArgumentException("No such product");
      }
      ITEMS.addAll(items);
    }

    public void upload(@WebParam(name = "name") String name, @WebParam(name = "data") byte[] data) {
      FILES.put(name, data);
    }
  }

  @BeforeAll
  static void publish() throws IOException {
    url = "http://127.0.0.1:" + Program.freePort() + "/";
    Map.of("1.1", SOAPBinding.SOAP11HTTP_MTOM_BINDING, "1.2", SOAPBinding.SOAP12HTTP_MTOM_BINDING)
        .forEach(
            (version, binding) -> {
              ENDPOINTS.put(version, Endpoint.create(binding, new Shop()));
              ENDPOINTS.get(version).publish(url + version);
            });
  }

  @AfterAll
  static void withdraw() {
    ENDPOINTS.values().forEach(Endpoint::stop);
  }

  private static String records(String version) {
    return """
    soap: %s
    template: <s:load xmlns:s="urn:shop">{records}</s:load>
    record_template: <item>{op} {sku}</item>
    """
        .formatted(version);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.1", "1.2"})
  void sendsRecordsAndFailsOnAFault(String version) {
    ITEMS.clear();
    configure("key: [sku]", url + version, records(version));
    snapshot(1, "sku\n\"<é>&\r\n\"\n2\n");
    project.load();
    assertThat(ITEMS).containsExactly("added <é>&\r\n", "added 2");

    snapshot(2, "sku\n2\nbad\n");
    assertThat(Project.errors(project.run())).contains("a fault", "No such product");
  }

  @ParameterizedTest
  @CsvSource({"1.1,base64", "1.1,mtom", "1.2,base64", "1.2,mtom"})
  void sendsAFile(String version, String attach) throws IOException {
    FILES.clear();
    configure(
        "format: opaque",
        url + version,
        """
        soap: %s
        attach: %s
        template: <s:upload xmlns:s="urn:shop"><name>{file}</name><data>{content}</data></s:upload>
        """
            .formatted(version, attach));
    byte[] bytes = new byte[200_003];
    new Random(1).nextBytes(bytes);
    Files.write(project.write("in/a&b.zip", ""), bytes);
    project.load();

    assertThat(FILES.get("a&b.zip")).isEqualTo(bytes);
  }

  @Test
  void aFaultOrALoginPageIsAFailureEvenWithStatus200() {
    configure(
        records("1.1")
            + "soap_action: urn:load\nuser: etl\npassword: a<b\nsoap_header: <key>{password}</key>");
    snapshot(1, "sku\n1\n");
    String fault =
        """
        <e:Envelope xmlns:e="http://schemas.xmlsoap.org/soap/envelope/"><e:Body>
        <e:Fault><faultstring>Closed period</faultstring></e:Fault></e:Body></e:Envelope>
        """;
    service.answer = (call, exchange) -> reply(exchange, 200, fault);
    assertThat(Project.errors(project.run())).contains("a fault: 'Closed period'");
    assertThat(service.calls.get(0).headers().getFirst("SOAPAction")).isEqualTo("\"urn:load\"");
    assertThat(service.take().get(0)).contains("<soap:Header><key>a&lt;b</key></soap:Header>");

    service.answer = (call, exchange) -> reply(exchange, 200, "<html>Sign in</html>");
    assertThat(Project.errors(project.run())).contains("the reply is not SOAP");
  }
}
