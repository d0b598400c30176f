package com.acme;

import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.SqlConverters;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.ZonedDateTime;
import java.util.Optional;
import java.util.Set;

@SqlConverters(Forms.class)
public final class Forms {
  public static final class Page {
    public Set<URI> links;
    private int hitCount;

    public int getHitCount() {
      return hitCount;
    }

    public void setHitCount(int hitCount) {
      this.hitCount = hitCount;
    }
  }

  static URI fromSql(String text) throws URISyntaxException {
    return new URI(text);
  }

  static String toSql(URI link) {
    return link.toString();
  }

  @ArrowUdf
  static Page visit(Page page, Optional<ZonedDateTime> at) {
    return page;
  }
}
