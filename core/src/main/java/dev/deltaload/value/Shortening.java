package dev.deltaload.value;

/** Cuts a user's value to a length that a message can hold. */
public final class Shortening {
  private Shortening() {}

  public static String to(int length, String text) {
    if (text.length() <= length) {
      return text;
    }
    return text.substring(0, Character.isLowSurrogate(text.charAt(length)) ? length - 1 : length)
        + "...";
  }
}
