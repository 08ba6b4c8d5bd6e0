<?xml version="1.0" encoding="UTF-8"?>
<!-- Rewritten at each start. The launcher passes the cluster.* values as system properties. -->
<configuration>
  <property><name>hbase.cluster.distributed</name><value>true</value></property>
  <property><name>hbase.rootdir</name><value>${cluster.files}/hbase</value></property>
  <property><name>hbase.tmp.dir</name><value>${cluster.directory}/tmp</value></property>
  <property><name>hbase.zookeeper.quorum</name><value>${cluster.zookeeper}</value></property>
  <property><name>hbase.unsafe.stream.capability.enforce</name><value>${cluster.durable}</value></property>
  <property><name>hbase.wal.provider</name><value>filesystem</value></property>
  <property><name>hbase.wal.hsync</name><value>true</value></property>

  <!-- Loopback only. -->
  <property><name>hbase.master.ipc.address</name><value>127.0.0.1</value></property>
  <property><name>hbase.master.hostname</name><value>localhost</value></property>
  <property><name>hbase.master.info.port</name><value>-1</value></property>
  <property><name>hbase.regionserver.ipc.address</name><value>127.0.0.1</value></property>
  <property><name>hbase.unsafe.regionserver.hostname</name><value>localhost</value></property>
  <property><name>hbase.regionserver.info.port</name><value>-1</value></property>
  <property><name>hbase.status.published</name><value>false</value></property>

  <!-- Start and fail over in seconds. -->
  <property><name>zookeeper.session.timeout</name><value>15000</value></property>
  <property><name>hbase.client.pause</name><value>50</value></property>
  <property><name>hbase.client.retries.number</name><value>40</value></property>
  <property><name>hbase.regionserver.msginterval</name><value>1000</value></property>
  <property><name>hbase.master.wait.on.regionservers.mintostart</name><value>2</value></property>
  <property><name>hbase.master.wait.on.regionservers.maxtostart</name><value>2</value></property>
  <property><name>hbase.lease.recovery.first.pause</name><value>500</value></property>
  <property><name>hbase.procedure.remote.dispatcher.delay.msec</name><value>20</value></property>
</configuration>
