# docker build -t quarry .
# docker run -d --name quarry -p 127.0.0.1:4000:4000 -v quarry:/var/lib/quarry quarry
# docker exec quarry cat /var/lib/quarry/client.cnf    # root's first password

FROM maven:3-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
RUN mvn -B -q -Dquick -Dmaven.test.skip -pl sql-server -am package

FROM eclipse-temurin:17-jre
COPY packaging/bin /opt/quarry/bin
COPY packaging/conf /opt/quarry/conf
COPY --from=build /source/sql-server/target/quarry.jar /opt/quarry/lib/
RUN useradd --system --create-home --home-dir /var/lib/quarry quarry
USER quarry
# The process takes up to twice its heap.
ENV JAVA_OPTS=-XX:MaxRAMPercentage=45
VOLUME /var/lib/quarry
EXPOSE 4000
ENTRYPOINT ["/opt/quarry/bin/quarry"]
CMD ["serve", "--bind", "0.0.0.0", "--data-dir", "/var/lib/quarry"]
