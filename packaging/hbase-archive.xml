<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>hbase</id>
  <!-- Jars do not shrink. -->
  <formats>
    <format>tar</format>
  </formats>
  <baseDirectory>quarry-${project.version}</baseDirectory>
  <files>
    <file>
      <source>${project.basedir}/../kv-hbase/target/quarry-hbase.jar</source>
      <outputDirectory>plugins</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>${project.basedir}/../hbase-region/target/quarry-region.jar</source>
      <outputDirectory>hbase</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>${project.build.directory}/quarry-cluster.jar</source>
      <outputDirectory>hbase</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>${project.basedir}/servers/target/lib</directory>
      <outputDirectory>hbase/servers</outputDirectory>
      <fileMode>0644</fileMode>
    </fileSet>
  </fileSets>
</assembly>
