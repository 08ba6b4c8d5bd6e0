<?xml version="1.0" encoding="UTF-8"?>
<!-- Rewritten at each start. The launcher passes the cluster.* values as system properties. -->
<configuration>
  <property><name>fs.defaultFS</name><value>${cluster.files}</value></property>
  <property><name>hadoop.tmp.dir</name><value>${cluster.directory}/tmp</value></property>
  <property><name>ipc.client.connect.max.retries</name><value>1</value></property>
</configuration>
