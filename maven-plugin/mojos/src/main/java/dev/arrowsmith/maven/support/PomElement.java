package dev.arrowsmith.maven.support;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** A part of a plugin's configuration. What the pom leaves out reads as empty. */
public record PomElement(Xpp3Dom xml) {
  public static PomElement of(@Nullable Object configuration) {
    return new PomElement(configuration instanceof Xpp3Dom xml ? xml : new Xpp3Dom("absent"));
  }

  /** The text of the child of that name. */
  public Optional<String> value(String name) {
    return Optional.ofNullable(xml.getChild(name)).map(Xpp3Dom::getValue);
  }

  /** The items of the list of that name. */
  public List<PomElement> items(String name) {
    return Stream.of(of(xml.getChild(name)).xml.getChildren()).map(PomElement::new).toList();
  }

  /** The texts in the list of that name. */
  public List<String> values(String name) {
    return items(name).stream().flatMap(item -> Stream.ofNullable(item.xml.getValue())).toList();
  }
}
