<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.pqax</groupId>
    <artifactId>pqax-azure</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>pqax-functions</artifactId>
  <description>The Azure Functions app: triggers, orchestrator, activities and settings.</description>

  <dependencies>
    <dependency>
      <groupId>io.pqax</groupId>
      <artifactId>pqax-shared</artifactId>
    </dependency>
    <dependency>
      <groupId>com.microsoft.azure.functions</groupId>
      <artifactId>azure-functions-java-library</artifactId>
      <version>3.2.3</version>
    </dependency>
    <dependency>
      <groupId>com.microsoft</groupId>
      <artifactId>durabletask-azure-functions</artifactId>
      <version>1.4.0</version>
    </dependency>
    <!-- Newer than the adapter brings: 1.4.0 abandons retries inside allOf. -->
    <dependency>
      <groupId>com.microsoft</groupId>
      <artifactId>durabletask-client</artifactId>
      <version>1.5.0</version>
    </dependency>
    <dependency>
      <groupId>com.azure</groupId>
      <artifactId>azure-messaging-eventgrid</artifactId>
      <version>4.31.5</version>
    </dependency>
    <dependency>
      <groupId>io.pqax</groupId>
      <artifactId>pqax-shared</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
