package dev.deltaload.feed.config;

/** An HTTP or SOAP service that takes the changes. */
public record ServiceConfig(String url) implements Inline {
  public ServiceConfig {
    FeedRules.refuse(url == null, "a service needs a url.");
  }
}
