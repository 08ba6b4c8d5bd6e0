<?xml version="1.0" encoding="UTF-8"?>
<!-- Quarry's defaults for HBase's client. An hbase-site.xml on the class path overrides them. -->
<configuration>
  <!-- Pauses grow to 200 times this, and should stay short beside a fail-over. -->
  <property>
    <name>hbase.client.pause</name>
    <value>10</value>
  </property>
  <property>
    <name>hbase.client.retries.number</name>
    <value>100</value>
  </property>
  <property>
    <name>hbase.client.operation.timeout</name>
    <value>90000</value>
  </property>
  <property>
    <name>hbase.rpc.timeout</name>
    <value>30000</value>
  </property>
</configuration>
