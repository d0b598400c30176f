<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>com.acme</groupId>
    <artifactId>rebuild</artifactId>
    <version>1.0-SNAPSHOT</version>
  </parent>
  <artifactId>default-compiler</artifactId>
  <build>
    <plugins>
      <plugin>
        <groupId>dev.arrowsmith</groupId>
        <artifactId>arrowsmith-maven-plugin</artifactId>
        <version>@project.version@</version>
        <executions>
          <execution>
            <goals>
              <goal>generate</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
