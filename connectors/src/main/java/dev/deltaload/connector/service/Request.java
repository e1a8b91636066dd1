package dev.deltaload.connector.service;

import java.util.Map;

/** A body, and the headers that say what it is. */
record Request(Payload body, Map<String, String> headers) {
  static Request of(Payload body, String contentType) {
    return new Request(body, Map.of("Content-Type", contentType));
  }
}
