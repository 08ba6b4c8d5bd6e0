<?xml version="1.0" encoding="UTF-8"?>
<!-- Rewritten at each start. The launcher passes the cluster.* values as system properties. -->
<configuration>
  <property><name>dfs.namenode.name.dir</name><value>file://${cluster.directory}/name</value></property>
  <property><name>dfs.datanode.data.dir</name><value>file://${cluster.directory}/${cluster.process}</value></property>
  <property><name>dfs.replication</name><value>3</value></property>
  <!-- There is no fourth data node to take a dead one's place. -->
  <property><name>dfs.client.block.write.replace-datanode-on-failure.policy</name><value>NEVER</value></property>
  <!-- HBase syncs its log, but leaves the files that replace it to this. -->
  <property><name>dfs.datanode.synconclose</name><value>true</value></property>
  <property><name>dfs.heartbeat.interval</name><value>1</value></property>
  <property><name>dfs.namenode.safemode.extension</name><value>0</value></property>

  <!-- The default is all interfaces. -->
  <property><name>dfs.namenode.http-address</name><value>127.0.0.1:0</value></property>
  <property><name>dfs.datanode.http.address</name><value>127.0.0.1:0</value></property>
  <property><name>dfs.datanode.ipc.address</name><value>127.0.0.1:0</value></property>
  <property><name>dfs.datanode.hostname</name><value>localhost</value></property>
</configuration>
