<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.arrowsmith</groupId>
    <artifactId>arrowsmith-examples-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>arrowsmith-examples-onnx</artifactId>
  <name>Arrowsmith ONNX example</name>
  <description>Model scoring with ONNX Runtime, a batch per call.</description>

  <dependencies>
    <!-- The Linux library of 1.29 has a telemetry uploader, and this one does not. -->
    <dependency>
      <groupId>com.microsoft.onnxruntime</groupId>
      <artifactId>onnxruntime</artifactId>
      <version>1.26.0</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.arrowsmith</groupId>
        <artifactId>arrowsmith-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
