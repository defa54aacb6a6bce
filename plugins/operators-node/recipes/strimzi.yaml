# yaml-language-server: $schema=./recipe.schema.json
apiVersion: operator-onboarding.io/v1
kind: Recipe
name: strimzi
title: Strimzi
description: Runs Apache Kafka, with its topics and users.
namespace: kafka-system
distributions: [amq-streams]
deployments: [strimzi-cluster-operator]
container: strimzi-cluster-operator
requires:
  kubernetes: '1.30'

versions:
  - version: 1.2.0
    crds:
      - https://github.com/strimzi/strimzi-kafka-operator/releases/download/1.2.0/strimzi-crds-1.2.0.yaml
    serves: [v1]
    stores: v1
    supports: { kafka: [4.3.1, 4.3.0, 4.2.1, 4.2.0] }
  - version: 1.1.0
    crds:
      - https://github.com/strimzi/strimzi-kafka-operator/releases/download/1.1.0/strimzi-crds-1.1.0.yaml
    serves: [v1]
    stores: v1
    supports: { kafka: [4.3.0, 4.2.1, 4.2.0] }
  - version: 1.0.1
    crds:
      - https://github.com/strimzi/strimzi-kafka-operator/releases/download/1.0.1/strimzi-crds-1.0.1.yaml
    serves: [v1]
    stores: v1
    supports: { kafka: [4.2.0, 4.1.2, 4.1.1, 4.1.0] }
  - version: 1.0.0
    crds:
      - https://github.com/strimzi/strimzi-kafka-operator/releases/download/1.0.0/strimzi-crds-1.0.0.yaml
    serves: [v1]
    stores: v1
    supports: { kafka: [4.2.0, 4.1.2, 4.1.1, 4.1.0] }
  - version: 0.51.0
    crds:
      - https://github.com/strimzi/strimzi-kafka-operator/releases/download/0.51.0/strimzi-crds-0.51.0.yaml
    serves: [v1, v1beta2]
    stores: v1beta2
    conversion: &conversion >-
      Move every Strimzi manifest to kafka.strimzi.io/v1, then run
      `v1-api-conversion.sh convert-resource --all-namespaces` and
      `v1-api-conversion.sh crd-upgrade` from the release's conversion tool.
    supports: { kafka: [4.2.0, 4.1.1, 4.1.0] }
  - version: 0.50.1
    crds:
      - https://github.com/strimzi/strimzi-kafka-operator/releases/download/0.50.1/strimzi-crds-0.50.1.yaml
    serves: [v1, v1beta2]
    stores: v1beta2
    conversion: *conversion
    supports: { kafka: [4.1.1, 4.1.0, 4.0.1, 4.0.0] }
    kubernetes: '1.27'
  - version: 0.50.0
    crds:
      - https://github.com/strimzi/strimzi-kafka-operator/releases/download/0.50.0/strimzi-crds-0.50.0.yaml
    serves: [v1, v1beta2]
    stores: v1beta2
    conversion: *conversion
    supports: { kafka: [4.1.1, 4.1.0, 4.0.1, 4.0.0] }
    kubernetes: '1.27'
  - version: 0.49.1
    crds:
      - https://github.com/strimzi/strimzi-kafka-operator/releases/download/0.49.1/strimzi-crds-0.49.1.yaml
    serves: [v1, v1beta2]
    stores: v1beta2
    conversion: *conversion
    supports: { kafka: [4.1.1, 4.1.0, 4.0.1, 4.0.0] }
    kubernetes: '1.27'

methods:
  helm:
    repository: oci://quay.io/strimzi-helm
    chart: strimzi-kafka-operator
    deletesCrds: false
    pointers: { resources: /resources }
    watch: { namespaces: /watchNamespaces, all: /watchAnyNamespace }
  base-repo:
    service: strimzi-kafka-operator
    overrideSecret: kafka-api-values-override
    releases:
      - { tag: '2026.01', version: 0.50.0 }
  olm:
    package: strimzi-kafka-operator
    channel: stable
    installModes: [AllNamespaces, OwnNamespace, SingleNamespace, MultiNamespace]
    csv: strimzi-cluster-operator.v{version}
    # Its Deployment is named after the version, so the name does not last.
    deployments: []
    v1: true

kinds:
  - group: kafka.strimzi.io
    version: v1
    kind: Kafka
    plural: kafkas
    holdsData: true
    promotion:
      { stays: [/metadata/annotations/strimzi.io~1pause-reconciliation] }
    claims:
      annotations: /spec/kafka/template/persistentVolumeClaim/metadata/annotations
      when: has(spec.kafka.template) || has(spec.kafka.storage)
      inheritLabels: true
    runs: { at: /spec/kafka/version, supports: kafka }
    privileged:
      - at: [/spec/entityOperator/*/watchedNamespace]
        when: value != object.metadata['namespace']
        reason: gets rights to the Secrets, topics and users of another namespace
      - &rack
        at: [/spec/kafka/rack, /spec/rack]
        when: value.?type.orValue('') != 'environment-variable'
        reason: &reads-nodes gets a ClusterRoleBinding to read the nodes
      - at: [/spec/kafka/listeners/*/type]
        when: value == 'nodeport'
        reason: *reads-nodes
      - &images
        at: [/spec/image, /spec/*/image, /spec/entityOperator/*/image]
        when: "!value.startsWith('quay.io/strimzi/')"
        reason: runs a program with the rights that Strimzi gives its own
      - &accounts
        at: [/spec/template/serviceAccount, /spec/*/template/serviceAccount]
        reason: can give its ServiceAccount a cloud identity
      - &mounts
        at: [/spec/template/pod/volumes/*/*, /spec/*/template/pod/volumes/*/*]
        when: "!(key in ['name', 'configMap', 'emptyDir', 'secret'])"
        reason: mounts storage that is not its own
      - &selectors
        at:
          - /spec/storage/selector
          - /spec/storage/volumes/*/selector
          - /spec/*/storage/selector
          - /spec/*/storage/volumes/*/selector
        reason: binds a volume that may hold another team's data
    deletion:
      effects:
        - { what: its pods and Services, deleted: true }
        - what: the Secrets of its cluster CA
          when: spec.?clusterCa.generateCertificateAuthority.orValue(true)
          deleted: spec.?clusterCa.generateSecretOwnerReference.orValue(true)
        - what: the Secrets of its clients CA
          when: spec.?clientsCa.generateCertificateAuthority.orValue(true)
          deleted: spec.?clientsCa.generateSecretOwnerReference.orValue(true)
        - what: the volume claims that have `deleteClaim`, with their messages
          when: spec.kafka.storage.?volumes.orValue([spec.kafka.storage]).exists(v, v.?deleteClaim.orValue(false))
          deleted: true
        - what: the volume claims that have no `deleteClaim`, with their messages
          when: spec.kafka.storage.?volumes.orValue([spec.kafka.storage]).exists(v, v.type == 'persistent-claim' && !v.?deleteClaim.orValue(false))
          deleted: false
          find:
            resource: pvc
            labels: "{'strimzi.io/cluster': metadata.name, 'strimzi.io/kind': 'Kafka'}"
        - what: the messages in its ephemeral storage
          when: spec.kafka.storage.?volumes.orValue([spec.kafka.storage]).exists(v, v.type == 'ephemeral')
          deleted: true
    health: &health
      current: has(status.conditions) && status.conditions.exists(c, c.type == 'Ready' && c.status == 'True')
      # The topic operator says Ready=False where the others say NotReady=True.
      failed: >-
        has(status.conditions) && status.conditions.exists(c,
        (c.type == 'NotReady' && c.status == 'True' || c.type == 'Ready' && c.status == 'False')
        && !(has(c.reason) && c.reason == 'Creating'))
      suspended: has(status.conditions) && status.conditions.exists(c, c.type == 'ReconciliationPaused' && c.status == 'True')
      message: >-
        (status.conditions.filter(c, c.type in ['Ready', 'NotReady'] && has(c.message)).map(c, c.message)
        + status.conditions.filter(c, c.type != 'Warning' && c.status == 'True').map(c, c.type)
        + ['NotReady'])[0]
    related:
      pools:
        group: kafka.strimzi.io
        version: v1
        kind: KafkaNodePool
        plural: kafkanodepools
        labels: "{'strimzi.io/cluster': metadata.name}"
    alerts:
      # Strimzi stays Ready when it refuses a change. Its other warnings are advice.
      - &refused
        when: >-
          status.?conditions.orValue([]).exists(c, c.type == 'Warning' && c.status == 'True'
          && c.?reason.orValue('').matches('^(KafkaStorage|ScaleDownPreventionCheck|NotConfigurable)$|UpdateFail')
          && !c.?message.orValue('').contains('ephemeral storage will'))
        cause: change-not-applied
        message: >-
          status.conditions.filter(c, c.type == 'Warning'
          && c.?reason.orValue('').matches('^(KafkaStorage|ScaleDownPreventionCheck|NotConfigurable)$|UpdateFail')
          && !c.?message.orValue('').contains('ephemeral storage will'))[0].message
      - when: has(status.kafkaVersion) && spec.?kafka.version.orValue(status.kafkaVersion) != status.kafkaVersion
        verdict: progressing
        cause: change-not-applied
        message: "'It runs Kafka ' + status.kafkaVersion + ', and its spec asks for ' + spec.kafka.version + '.'"
      - when: >-
          size(pods) > 0 && size(pods.filter(p, 'strimzi.io/pool-name' in p.metadata.labels))
          < related.pools.map(pool, pool.spec.replicas).sum()
        verdict: progressing
        cause: too-few-members
        message: >-
          string(size(pods.filter(p, 'strimzi.io/pool-name' in p.metadata.labels))) + ' of '
          + string(related.pools.map(pool, pool.spec.replicas).sum()) + ' nodes have a pod.'
    pods: &kafka-labels "{'strimzi.io/cluster': metadata.name, 'strimzi.io/kind': 'Kafka'}"
    volumes: *kafka-labels
    connections: >-
      status.listeners.filter(l, has(l.bootstrapServers)).map(l,
      has(l.certificates)
      ? {'title': 'Listener ' + l.name, 'address': l.bootstrapServers, 'secret': metadata.name + '-cluster-ca-cert', 'secretKey': 'ca.crt'}
      : {'title': 'Listener ' + l.name, 'address': l.bootstrapServers})
    connect:
      users: >-
        members.filter(m, m.kind == 'KafkaUser' && m.?spec.authentication.type.orValue('') in ['scram-sha-512', 'tls']
        && object.spec.kafka.listeners.exists(l, l.type == 'internal'
        && l.?authentication.type.orValue('') == m.spec.authentication.type)).map(m, m.metadata.name)
      variables:
        signIn: >-
          (members.filter(m, m.kind == 'KafkaUser' && m.metadata.name == user).map(m, m.spec.authentication.type) + [''])[0]
        internal: object.spec.kafka.listeners.filter(l, l.type == 'internal')
        # Those that take this user come first, and among them those with TLS.
        listeners: >-
          [variables.internal.filter(l, l.?authentication.type.orValue('') == variables.signIn)]
          .map(fit, fit.filter(l, l.tls) + fit + variables.internal)[0]
        listener: "(variables.listeners + [{'tls': false, 'port': 0}])[0]"
        scram: variables.listener.?authentication.type.orValue('') == 'scram-sha-512'
        secret: object.spec.?entityOperator.userOperator.secretPrefix.orValue('') + user
      env:
        KAFKA_BOOTSTRAP_SERVERS:
          title: Bootstrap servers
          when: &reachable variables.internal.size() > 0
          value: >-
            object.metadata.name + '-kafka-bootstrap.' + object.metadata['namespace'] + '.svc:' + string(variables.listener.port)
        KAFKA_SECURITY_PROTOCOL:
          title: Security protocol
          when: *reachable
          value: >-
            (variables.scram || variables.listener.?authentication.type.orValue('') == 'oauth'
            || variables.listener.?authentication.sasl.orValue(false) ? 'SASL_' : '')
            + (variables.listener.tls ? 'SSL' : 'PLAINTEXT')
        KAFKA_CA_CERT:
          title: CA certificate
          when: variables.listener.tls && !has(variables.listener.?configuration.brokerCertChainAndKey)
          secret: object.metadata.name + '-cluster-ca-cert'
          key: ca.crt
        KAFKA_SASL_MECHANISM:
          title: SASL mechanism
          when: variables.scram
          value: "'SCRAM-SHA-512'"
        KAFKA_USERNAME:
          title: User
          when: &scram variables.signIn == 'scram-sha-512'
          value: user
        KAFKA_PASSWORD:
          title: Password
          when: *scram
          secret: variables.secret
          key: password
        KAFKA_SASL_JAAS_CONFIG:
          title: JAAS configuration
          when: *scram
          secret: variables.secret
          key: sasl.jaas.config
        KAFKA_USER_CERT:
          title: Client certificate
          when: &mutual variables.signIn == 'tls'
          secret: variables.secret
          key: user.crt
        KAFKA_USER_KEY:
          title: Client key
          when: *mutual
          secret: variables.secret
          key: user.key
      port: variables.listener.port
      admits: allowedNamespaces
      caveats:
        - when: variables.internal.size() == 0
          message: It has no internal listener, so Git does not show its address.
          remedy: Add a listener of the type `internal`, and connect again.
        - when: user == '' && has(variables.listener.authentication)
          message: It asks clients to sign in, and the app has no user yet.
          remedy: Add a Kafka user for this Component, which then gets its credentials.
  - group: kafka.strimzi.io
    version: v1
    kind: KafkaNodePool
    plural: kafkanodepools
    holdsData: true
    promotion: { stays: [/metadata/annotations/strimzi.io~1*-node-ids] }
    claims:
      annotations: /spec/template/persistentVolumeClaim/metadata/annotations
      # A pool's template would hide the one that it inherits from its Kafka.
      when: has(spec.?template.persistentVolumeClaim) || !has(primary.spec.?kafka.template)
      inheritLabels: true
    privileged: [*mounts, *selectors]
    deletion:
      effects:
        - { what: its pods, deleted: true }
        - what: the volume claims that have `deleteClaim`, with their messages
          when: spec.storage.?volumes.orValue([spec.storage]).exists(v, v.?deleteClaim.orValue(false))
          deleted: true
        - what: the volume claims that have no `deleteClaim`, with their messages
          when: spec.storage.?volumes.orValue([spec.storage]).exists(v, v.type == 'persistent-claim' && !v.?deleteClaim.orValue(false))
          deleted: false
          find:
            resource: pvc
            labels: "{'strimzi.io/cluster': metadata.labels['strimzi.io/cluster'], 'strimzi.io/pool-name': metadata.name}"
        - what: the messages in its ephemeral storage
          when: spec.storage.?volumes.orValue([spec.storage]).exists(v, v.type == 'ephemeral')
          deleted: true
    statusless: true
    alerts:
      - *refused
      - when: status.?conditions.orValue([]).exists(c, c.type == 'NotReady' && c.status == 'True')
        cause: rejected
        message: status.conditions.filter(c, c.type == 'NotReady')[0].message
      - when: has(status.replicas) && status.replicas < spec.?replicas.orValue(0)
        verdict: progressing
        cause: too-few-members
        message: "'It has ' + string(status.replicas) + ' of ' + string(spec.replicas) + ' nodes.'"
    partOf:
      &kafka { kind: Kafka, name: "metadata.labels['strimzi.io/cluster']" }
  - group: kafka.strimzi.io
    version: v1
    kind: KafkaTopic
    plural: kafkatopics
    holdsData: true
    deletion:
      effects:
        - what: the topic in Kafka, with its messages
          when: alone
          deleted: metadata.?annotations['strimzi.io/managed'].orValue('true') != 'false'
      caveats:
        - when: '!alone'
          text: >-
            Do not count on the topics' messages either way, since the topic operator deletes them
            only while it still runs. A KafkaTopic that outlives it hangs on a finalizer, which
            `kubectl edit` can remove.
    health: *health
    alerts:
      - *refused
      - when: status.?replicasChange.message.hasValue()
        cause: change-not-applied
        message: status.replicasChange.message
      - when: status.?replicasChange.state.hasValue()
        verdict: progressing
        cause: change-not-applied
        message: "'A change of its replicas is ' + status.replicasChange.state + '.'"
    partOf: *kafka
  - group: kafka.strimzi.io
    version: v1
    kind: KafkaUser
    plural: kafkausers
    deletion:
      effects:
        - { what: its Secret, deleted: true }
        - what: its password, access rules and quotas in Kafka
          when: alone
          deleted: true
        - { what: the messages that it wrote, when: alone, deleted: false }
    health: *health
    partOf: *kafka
    connections: >-
      [{'title': 'User ' + status.username, 'secret': status.secret,
      'secretKey': spec.?authentication.type.orValue('') == 'tls' ? 'user.crt' : 'password'}]
  - group: kafka.strimzi.io
    version: v1
    kind: KafkaConnect
    plural: kafkaconnects
    runs: { at: /spec/version, supports: kafka }
    privileged:
      - *rack
      - *images
      - *accounts
      - *mounts
      - at: [/spec/build]
        reason: builds an image in the cluster, as root
    deletion: &connect
      effects:
        - { what: its pods and Services, deleted: true }
        - what: its topics in Kafka, with its offsets and what it copied
          deleted: false
    health: *health
    alerts:
      - &workers
        when: size(pods) > 0 && size(pods) < spec.?replicas.orValue(0)
        verdict: progressing
        cause: too-few-members
        message: string(size(pods)) + ' of ' + string(spec.replicas) + ' workers have a pod.'
    pods: "{'strimzi.io/cluster': metadata.name, 'strimzi.io/kind': 'KafkaConnect'}"
  - group: kafka.strimzi.io
    version: v1
    kind: KafkaMirrorMaker2
    plural: kafkamirrormaker2s
    runs: { at: /spec/version, supports: kafka }
    privileged: [*rack, *images, *accounts, *mounts]
    deletion: *connect
    health: *health
    alerts:
      - when: >-
          status.?connectors.orValue([]).exists(c,
          c.?connector.state.orValue('') == 'FAILED' || c.?tasks.orValue([]).exists(t, t.state == 'FAILED'))
        message: >-
          'These connectors have failed: ' + status.connectors.filter(c, c.?connector.state.orValue('') == 'FAILED'
          || c.?tasks.orValue([]).exists(t, t.state == 'FAILED')).map(c, c.name).join(', ') + '.'
      - *workers
    pods: "{'strimzi.io/cluster': metadata.name, 'strimzi.io/kind': 'KafkaMirrorMaker2'}"

presets:
  - name: kafka
    title: Kafka cluster
    description: A Kafka cluster in KRaft mode, with its node pools, topics and users.
    entityType: kafka-cluster
    # A pod is named <name>-<name>-<pool>-<id>, within 63 characters.
    maxNameLength: 27
    variables:
      brokers: "([0] + values.nodePools.filter(p, 'broker' in p.roles).map(p, p.replicas)).sum()"
      authentication: values.authentication
    fields:
      version:
        title: Kafka version
        description: The default is the newest that the operator runs.
        schema:
          {
            type: string,
            pattern: '^\d+\.\d+\.\d+$',
            patternHint: a version such as 4.1.1,
          }
        supported: kafka
        sets: [/spec/kafka/version]
      nodePools:
        title: Node pools
        promotion: stays
        required: true
        schema: { type: array, minItems: 1, default: [{ name: main }] }
        guards:
          - on: change
            refuse: previous.size() == 0 && self != null && has(self.spec.zookeeper)
            message: This cluster still runs on ZooKeeper.
            remedy: Migrate it to KRaft by hand first.
        items:
          name:
            title: Name
            required: true
            schema: &label
              type: string
              maxLength: 63
              pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$'
              patternHint: lower-case letters, digits and hyphens
          roles:
            title: Roles
            required: true
            schema:
              type: array
              minItems: 1
              uniqueItems: true
              items:
                type: string
                enum: [controller, broker]
                enumHints:
                  controller: Keeps the cluster's metadata.
                  broker: Stores and serves messages.
              default: [controller, broker]
            sets: [/spec/roles]
          replicas:
            title: Nodes
            promotion: grows
            required: true
            schema: { type: integer, minimum: 1, maximum: 100, default: 3 }
            sets: [/spec/replicas]
          storageSize:
            title: Storage size
            role: storage-size
            required: true
            schema:
              type: string
              pattern: '^[1-9]\d*(\.\d+)?(Mi|Gi|Ti|M|G|T)$'
              patternHint: a size such as 10Gi
              default: 10Gi
            sets: [/spec/storage/volumes/0/size]
            foundAt: [/spec/storage/size]
          storageClass:
            title: Storage class
            role: storage-class
            schema: &subdomain
              type: string
              maxLength: 200
              pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'
              patternHint: lower-case letters, digits, dots and hyphens
            sets: [/spec/storage/volumes/0/class]
            foundAt: [/spec/storage/class]
          cpu:
            title: CPU request
            promotion: grows
            schema:
              {
                type: string,
                pattern: '^(\d+m|\d+(\.\d+)?)$',
                patternHint: an amount such as 500m or 2,
                default: 500m,
              }
            sets: [/spec/resources/requests/cpu]
          memory:
            title: Memory
            promotion: grows
            description: Both the request and the limit, from which Strimzi sizes the heap.
            schema:
              {
                type: string,
                pattern: '^[1-9]\d*(\.\d+)?(Mi|Gi|M|G)$',
                patternHint: a size such as 2Gi,
                default: 2Gi,
              }
            sets:
              [/spec/resources/limits/memory, /spec/resources/requests/memory]
      replicationFactor:
        title: Default replication factor
        promotion: grows
        description: The default is the number of brokers, up to three.
        schema: { type: integer, minimum: 1, maximum: 32767 }
        defaultFrom: 'variables.brokers < 1 ? 1 : variables.brokers > 3 ? 3 : variables.brokers'
        sets: [/spec/kafka/config/default.replication.factor]
        read: 'value == null ? null : int(value)'
      minInSyncReplicas:
        title: Minimum in-sync replicas
        promotion: grows
        description: The default is one less than the replication factor.
        schema: { type: integer, minimum: 1, maximum: 32767 }
        defaultFrom: 'values.replicationFactor > 1 ? values.replicationFactor - 1 : 1'
        sets: [/spec/kafka/config/min.insync.replicas]
        read: 'value == null ? null : int(value)'
      authentication:
        title: Client authentication
        schema:
          type: string
          enum: [scram-sha-512, tls, none]
          enumHints:
            scram-sha-512: Clients sign in with a user name and a password.
            tls: Clients sign in with a certificate.
            none: Whoever reaches it can use it.
          default: scram-sha-512
        required: true
        sets: ['/spec/kafka/listeners/[name=tls]/authentication/type']
        foundAt: ['/spec/kafka/listeners/[type=internal]/authentication/type']
        write: "value == 'none' ? null : value"
        read: "value == null ? 'none' : value"
        guards:
          - on: change
            refuse: >-
              self != null && (!self.spec.kafka.listeners.exists(l, l.type == 'internal')
              || !(previous in ['scram-sha-512', 'tls', 'none'])
              || value == 'tls' && !self.spec.kafka.listeners.exists(l, l.name == 'tls' && l.tls)
              && !self.spec.kafka.listeners.filter(l, l.type == 'internal')[0].tls)
            message: This cluster's listeners cannot take that as they are.
            remedy: Change the listeners by hand, in Git.
      authorization:
        title: Enforce access rules
        promotion: grows
        shown: true
        description: A user may then do only what its access rules allow.
        schema: { type: boolean, default: false }
        sets: [/spec/kafka/authorization]
        write: "value ? {'type': 'simple'} : null"
        read: value != null
      topics:
        title: Topics
        shown: true
        schema: { type: array, default: [] }
        items:
          name: { title: Name, required: true, schema: *subdomain }
          topicName: &topic-name
            title: Name in Kafka
            description: Only for a name that Kubernetes does not allow, such as one with capitals.
            schema:
              {
                type: string,
                pattern: '^[\w.-]{1,249}$',
                patternHint: 'letters, digits, dots, hyphens and underscores',
              }
            sets: [/spec/topicName]
          partitions: &partitions
            title: Partitions
            promotion: grows
            schema: { type: integer, minimum: 1, maximum: 100000, default: 3 }
            sets: [/spec/partitions]
          replicas: &replicas
            title: Replication factor
            promotion: grows
            description: The default is the cluster's.
            schema: { type: integer, minimum: 1, maximum: 32767 }
            sets: [/spec/replicas]
          config: &config
            title: Settings
            description: Kafka's own topic settings, such as retention.ms.
            schema:
              {
                type: object,
                additionalProperties: { type: [string, number, boolean] },
              }
            sets: [/spec/config]
      users:
        title: Users
        shown: true
        schema: { type: array, default: [] }
        items:
          name: { title: Name, required: true, schema: *label }
          authentication: &user-authentication
            title: Authentication
            description: The default is the cluster's.
            schema:
              type: string
              enum: [scram-sha-512, tls, tls-external]
              enumHints:
                scram-sha-512: A password, which the operator puts in a Secret.
                tls: A certificate, which the operator puts in a Secret.
                tls-external: A certificate that you issue yourself.
            defaultFrom: "variables.authentication in ['scram-sha-512', 'tls'] ? variables.authentication : null"
            sets: [/spec/authentication/type]
          acls: &acls
            title: Access rules
            schema:
              type: array
              default: []
              items:
                type: object
                required: [resource, operations]
                properties:
                  resource:
                    title: Resource
                    type: object
                    required: [type]
                    properties:
                      type:
                        title: Type
                        type: string
                        enum: [topic, group, cluster, transactionalId]
                        enumHints:
                          topic: A topic, to read or write.
                          group: A consumer group, which a reader needs too.
                          cluster: The cluster itself. It takes no name.
                          transactionalId: The id of a producer that uses transactions.
                      name: { title: Name, type: string }
                      patternType:
                        title: Match
                        type: string
                        enum: [literal, prefix]
                        enumHints:
                          literal: Exactly this name. This is the default.
                          prefix: Every name that starts with it.
                  operations:
                    title: Operations
                    type: array
                    minItems: 1
                    uniqueItems: true
                    items:
                      type: string
                      enum:
                        [
                          Read,
                          Write,
                          Create,
                          Delete,
                          Alter,
                          Describe,
                          ClusterAction,
                          AlterConfigs,
                          DescribeConfigs,
                          IdempotentWrite,
                          All,
                        ]
            sets: [/spec/authorization/acls]
      exposure:
        title: Exposure
        promotion: stays
        schema:
          type: string
          enum: [internal, load-balancer]
          enumHints:
            internal: Only apps in the cluster can connect.
            load-balancer: Each broker also gets an address outside the cluster.
          default: internal
        required: true
        read: "self.spec.kafka.listeners.exists(l, l.type == 'loadbalancer') ? 'load-balancer' : 'internal'"
        guards:
          - on: change
            refuse: >-
              value == 'load-balancer' && self != null
              && self.spec.kafka.listeners.exists(l, l.name == 'external' || l.port == 9094)
            message: Another listener already has the name `external` or the port 9094.
            remedy: Add the listener by hand, in Git.
      networkPolicy:
        title: Network policy
        promotion: grows
        description: Admit only clients in this namespace, and in those that you list.
        schema: { type: boolean, default: false }
        defaultFrom: has(values.allowedNamespaces) && values.allowedNamespaces.size() > 0
        read: self.spec.kafka.listeners.exists(l, l.type == 'internal' && has(l.networkPolicyPeers))
        guards:
          - on: change
            severity: warning
            refuse: value && self != null && self.spec.kafka.listeners.filter(l, l.type == 'internal').size() > 1
            message: It covers one internal listener, and this cluster has others.
            remedy: Give the others `networkPolicyPeers` by hand, in Git.
      allowedNamespaces:
        title: Other namespaces to admit
        onlyIf: { networkPolicy: [true] }
        schema: { type: array, uniqueItems: true, items: *label, default: [] }
        # Policies only ever add, so one of ours could not narrow the one that
        # Strimzi writes from these peers.
        sets: ['/spec/kafka/listeners/[name=tls]/networkPolicyPeers']
        foundAt: ['/spec/kafka/listeners/[type=internal]/networkPolicyPeers']
        write: >-
          [{'podSelector': {}}] + value.map(name,
          {'namespaceSelector': {'matchLabels': {'kubernetes.io/metadata.name': name}}})
        read: >-
          value == null ? [] : value.filter(peer, has(peer.namespaceSelector) && has(peer.namespaceSelector.matchLabels)
          && 'kubernetes.io/metadata.name' in peer.namespaceSelector.matchLabels && !has(peer.podSelector))
          .map(peer, peer.namespaceSelector.matchLabels['kubernetes.io/metadata.name'])
    manifests:
      - id: kafka
        object:
          apiVersion: kafka.strimzi.io/v1
          kind: Kafka
          spec:
            kafka:
              listeners:
                - { name: tls, port: 9093, type: internal, tls: true }
            entityOperator:
              topicOperator: {}
              userOperator: {}
        parts:
          # Kafka reads these only when it first makes its own topics.
          - at: /spec/kafka/config/offsets.topic.replication.factor
            from: 'has(values.replicationFactor) ? values.replicationFactor : null'
            createOnly: true
          - at: /spec/kafka/config/transaction.state.log.replication.factor
            from: 'has(values.replicationFactor) ? values.replicationFactor : null'
            createOnly: true
          - at: /spec/kafka/config/transaction.state.log.min.isr
            from: 'has(values.minInSyncReplicas) ? values.minInSyncReplicas : null'
            createOnly: true
          - at: /spec/kafka/listeners/[type=loadbalancer]
            when: values.exposure == 'load-balancer'
            value: { name: external, port: 9094, type: loadbalancer, tls: true }
          - at: /spec/kafka/listeners/[type=loadbalancer]/authentication/type
            when: values.exposure == 'load-balancer' && values.authentication != 'none'
            from: values.authentication
      - id: pool
        forEach: nodePools
        # Pools of two clusters may share a namespace.
        prefixed: true
        object:
          apiVersion: kafka.strimzi.io/v1
          kind: KafkaNodePool
          spec:
            storage:
              type: jbod
              volumes:
                - { id: 0, type: persistent-claim, deleteClaim: false }
        parts:
          - &member {
              at: /metadata/labels/strimzi.io~1cluster,
              from: workload.name,
            }
      - id: topic
        forEach: topics
        object:
          &topic { apiVersion: kafka.strimzi.io/v1, kind: KafkaTopic, spec: {} }
        parts: [*member]
      - id: user
        forEach: users
        object:
          &user { apiVersion: kafka.strimzi.io/v1, kind: KafkaUser, spec: {} }
        parts:
          - *member
          - at: /spec/authorization/type
            when: has(item.acls) && item.acls.size() > 0
            value: simple

  - name: topic
    title: Kafka topic
    description: A topic in an existing Kafka cluster.
    entityType: kafka-topic
    parent: Kafka
    fields:
      topicName: *topic-name
      partitions: *partitions
      replicas: *replicas
      config: *config
    manifests:
      - id: topic
        object: *topic
        parts:
          - &child
            at: /metadata/labels/strimzi.io~1cluster
            from: parent.primary.metadata.name
            createOnly: true
            when: self == null

  - name: user
    title: Kafka user
    description: A user of an existing Kafka cluster, with its access rules.
    entityType: kafka-user
    parent: Kafka
    variables:
      authentication: parent.primary.spec.kafka.listeners.filter(l, has(l.authentication))[0].authentication.type
    fields:
      authentication: *user-authentication
      acls: *acls
    manifests:
      - id: user
        object: *user
        parts:
          - *child
          - at: /spec/authorization/type
            when: has(values.acls) && values.acls.size() > 0
            value: simple

# Strimzi has no webhook. It stops reconciling a resource that breaks a
# validation.
rules:
  - kinds: [Kafka, KafkaNodePool, KafkaTopic, KafkaUser]
    variables:
      cluster: "object.kind == 'Kafka' ? object.metadata.name : object.metadata.labels['strimzi.io/cluster']"
      kafka: neighbours.Kafka.filter(kafka, kafka.metadata.name == variables.cluster)[0]
      pools: >-
        neighbours.KafkaNodePool.filter(pool, pool.metadata.?labels['strimzi.io/cluster'].orValue('')
        == variables.cluster)
      brokers: variables.pools.filter(pool, 'broker' in pool.spec.roles).map(pool, pool.spec.replicas).sum()

  - kinds: [Kafka]
    serviceName:
      maxLength: 40
    variables:
      quorum: >-
        variables.pools.filter(pool, 'controller' in pool.spec.roles && pool.spec.replicas >
        0).map(pool, pool.metadata.name + ':' + string(pool.spec.replicas)).sort()
      oldQuorum: >-
        oldNeighbours.KafkaNodePool.filter(pool,
        pool.metadata.?labels['strimzi.io/cluster'].orValue('') == variables.cluster).filter(pool,
        'controller' in pool.spec.roles && pool.spec.replicas > 0).map(pool, pool.metadata.name + ':'
        + string(pool.spec.replicas)).sort()
    validations:
      - at: /kind
        field: nodePools
        refuse: '!has(object.spec.zookeeper) && (variables.brokers == 0 || variables.quorum.size() == 0)'
        message: Kafka needs both controllers and brokers.
        remedy: Give each role to a KafkaNodePool that has the label `strimzi.io/cluster` with this name.
      - at: >-
          /spec/kafka/config/default.replication.factor|offsets.topic.replication.factor|transaction.state.log.replication.factor|transaction.state.log.min.isr
        field: nodePools
        refuse: variables.brokers > 0 && int(value) > variables.brokers
        message: '{{ key }} is {{ value }}, more than the {{ variables.brokers }} brokers.'
        remedy: Have more brokers, or lower it in `spec.kafka.config` and move the partitions that exist.
      - at: /spec/kafka/listeners
        refuse: >-
          value.map(each, each.name).distinct().size() < value.size() || value.map(each,
          each.port).distinct().size() < value.size()
        message: Two listeners have the same name or port.
        remedy: Give each its own.
      - at: /spec/kafka/listeners/*/port
        refuse: value < 9092 || value in [9404, 9999]
        message: Strimzi keeps the port {{ value }} for itself.
        remedy: Use 9092 or above, but not 9404 or 9999.
      - at: /spec/kafka/listeners/*/tls
        refuse: >-
          !value && (parent.type in ['route', 'ingress'] || parent.?authentication.type.orValue('') ==
          'tls' || has(parent.?configuration.brokerCertChainAndKey))
        message: The listener {{ parent.name }} needs TLS for its type, its authentication or its certificate.
        remedy: Set `tls` to true.
      - at: /spec/kafka/listeners/*
        refuse: >-
          value.type == 'ingress' && (!has(value.?configuration.bootstrap.host) ||
          !has(value.?configuration.hostTemplate) && !has(value.?configuration.brokers))
        message: The Ingress listener {{ value.name }} lacks host names.
        remedy: Set `bootstrap.host`, and `hostTemplate` or a host for each broker.
      - at: /spec/kafka/listeners/*
        refuse: >-
          [{'useServiceDnsDomain': ['internal', 'cluster-ip'], 'externalTrafficPolicy':
          ['loadbalancer', 'nodeport'], 'loadBalancerSourceRanges': ['loadbalancer'],
          'preferredNodePortAddressType': ['nodeport'], 'host': ['route', 'ingress', 'tlsroute'],
          'loadBalancerIP': ['loadbalancer'], 'nodePort': ['nodeport']}].exists(types,
          ([value.configuration, value.configuration.?bootstrap.orValue({})] +
          value.configuration.?brokers.orValue([])).exists(settings, settings.exists(name, name in
          types && !(value.type in types[name]))))
        message: The listener {{ value.name }} has a setting that its type, {{ value.type }}, does not take.
        remedy: Leave out the settings of other types.
      - at: /spec/cruiseControl
        field: nodePools
        refuse: variables.brokers == 1
        message: Cruise Control needs at least two brokers.
        remedy: Add a broker, or leave it out.
      - at: /spec/kafka/metadataVersion
        refuse: >-
          semver(string(value).find('^[0-9]+[.][0-9]+'), true).isGreaterThan(semver(parent.version,
          true))
        message: The metadata version, {{ value }}, is newer than Kafka {{ parent.version }}.
        remedy: Raise it only after Kafka itself.
    guards:
      - at: /kind
        field: nodePools
        refuse: >-
          oldObject != null && variables.oldQuorum.size() > 0 && variables.quorum.size() > 0 &&
          variables.quorum != variables.oldQuorum
        message: Strimzi uses a static controller quorum, which cannot be resized or moved.
        remedy: Leave the controller pools as they are, and add or resize a pool with only the broker role.
      - at: /spec/kafka/version
        on: change
        refuse: >-
          value != null && previous != null && semver(value, true).isLessThan(semver(previous, true))
          &&
          [live.?status.kafkaMetadataVersion.orValue(string(previousParent.?metadataVersion.orValue(previous)))].exists(metadata,
          semver(metadata.find('^[0-9]+[.][0-9]+'), true).isGreaterThan(semver(value, true)))
        message: Kafka cannot go from {{ previous }} to {{ value }}. Older brokers cannot read the metadata that newer ones wrote.
        remedy: Keep {{ previous }}, or go higher.
      - at: /spec/kafka/config/min.insync.replicas
        refuse: >-
          int(value) > int(parent['default.replication.factor']) || variables.brokers > 0 &&
          int(value) > variables.brokers
        message: >-
          `min.insync.replicas` is {{ value }}, more than the replication factor or the brokers, so no
          write would be accepted.
        remedy: Lower it, or raise the replication factor.
      - at: /spec/kafka/config/*
        severity: warning
        refuse: >-
          key.matches('^(listeners|advertised[.]|broker[.]id|node[.]id|log[.]dir|process[.]roles|inter[.]broker[.]listener|zookeeper[.]connect$|authorizer[.]|super[.]user|controller[.]quorum[.]voters)')
        message: Strimzi sets {{ key }} itself, and ignores this value.
        remedy: Leave it out.
      - at: /spec/kafka/authorization
        refuse: >-
          !has(value.superUsers) && !parent.listeners.exists(listener, has(listener.authentication))
          && value.type == 'simple'
        message: With access rules and no authentication, every client would be refused.
        remedy: Choose a kind of authentication.
      - at: /spec/kafka/listeners/*/type
        severity: warning
        field: exposure
        refuse: >-
          value == 'loadbalancer' && !has(parent.authentication) &&
          !has(parent.?configuration.loadBalancerSourceRanges)
        message: Anyone who reaches the load balancer can read and write every topic.
        remedy: Choose a kind of authentication.

  - kinds: [KafkaNodePool, KafkaTopic, KafkaUser]
    guards:
      - at: /kind
        refuse: '!has(variables.cluster)'
        message: It has no label `strimzi.io/cluster`, so no operator would ever pick it up.
        remedy: Add the label, with the name of its Kafka.
      - at: /metadata/labels/strimzi.io~1cluster
        severity: warning
        refuse: '!has(variables.kafka)'
        message: Its label `strimzi.io/cluster` names {{ value }}, but its namespace has no such Kafka.
        remedy: Correct the label, unless that Kafka watches this namespace.
      - at: /metadata/labels/strimzi.io~1cluster
        on: change
        refuse: previous != null && value != null
        message: It cannot move from the Kafka {{ previous }} to {{ value }}, and its data would not follow.
        remedy: Create another resource for that Kafka.

  - kinds: [KafkaNodePool]
    volumes:
      - size: [/spec/storage/size, /spec/storage/volumes/*/size]
        class: [/spec/storage/class, /spec/storage/volumes/*/class]
        claims: >-
          'data-' + (has(parent.id) ? string(parent.id) + '-' : '') + variables.cluster + '-' +
          object.metadata.name + '-[0-9]+'
    validations:
      - at: [/spec/storage, /spec/storage/volumes/*]
        refuse: value.type == 'persistent-claim' && !has(value.size)
        message: A persistent volume has no size.
        remedy: Give it one, such as `10Gi`.
      - at: /spec/storage
        refuse: >-
          value.type == 'jbod' && (value.?volumes.orValue([]).size() == 0 ||
          value.volumes.exists(each, !has(each.id)) || value.volumes.map(each,
          each.id).distinct().size() < value.volumes.size())
        message: JBOD storage needs volumes, each with an `id` of its own.
        remedy: Correct `volumes`.
      - at: /spec/storage/volumes
        refuse: value.filter(each, has(each.kraftMetadata)).size() > 1
        message: More than one volume holds the KRaft metadata.
        remedy: Keep `kraftMetadata` on one.
      - at: /spec/jvmOptions/-Xmx
        refuse: >-
          [value.upperAscii()].exists(heap, heap.matches('^[0-9]+[KMG]$') && quantity(heap +
          'i').isGreaterThan(quantity(string(object.spec.resources.limits.memory))))
        message: Its heap, {{ value }}, is above its memory limit, {{ object.spec.resources.limits.memory }}.
        remedy: Give it more memory, or lower `-Xmx`.
    guards:
      - at: /metadata/name
        on: create
        refuse: variables.cluster.size() + value.size() > 59
        message: With the cluster's name, its pods' names would pass 63 characters.
        remedy: Choose a shorter name.
      - at: /metadata/name
        on: create
        refuse: value.contains('.')
        message: Its pods' host names cannot hold a dot.
        remedy: Use a hyphen.
      - at: [/spec/storage/type, /spec/storage/volumes/*/type]
        on: change
        refuse: value != null && previous != null
        message: Strimzi cannot change a pool's storage from {{ previous }} to {{ value }}.
        remedy: Add a new pool, and move the partitions to it.
      - at: [/spec/storage/size, /spec/storage/volumes/*/size]
        refuse: parent.type == 'ephemeral'
        message: This pool has no persistent volume, and Strimzi cannot give it one.
        remedy: Add a new pool, and move the partitions to it.
      - at: /spec/storage/volumes/*
        on: change
        severity: warning
        refuse: value == null && (previous.type == 'ephemeral' || previous.?deleteClaim.orValue(false))
        message: The partitions on the volume {{ previous.id }} are deleted with it.
        remedy: Move them to other volumes first.
      - at: /spec/storage/volumes/*
        on: change
        severity: warning
        refuse: value == null && previous.type != 'ephemeral' && !previous.?deleteClaim.orValue(false)
        message: Kafka loses the partitions on the volume {{ previous.id }}. Its volume claims stay, with the data.
        remedy: Move them to other volumes first. Afterwards, delete the pool's claims for that volume.
      - at: /spec/replicas
        on: change
        severity: warning
        refuse: value < previous && 'broker' in parent.roles
        message: Strimzi removes a broker only once it holds no partitions.
        remedy: Move the partitions off the brokers with the highest ids first.
      - at: /spec/roles
        on: change
        severity: warning
        refuse: "'broker' in previous && !('broker' in value)"
        message: Strimzi takes the broker role only from nodes that hold no partitions.
        remedy: Move the partitions off them first.
      - at: /spec/resources|jvmOptions|template
        on: change
        severity: warning
        refuse: object.spec.storage.type == 'ephemeral'
        message: This restarts nodes that have no persistent volume, so whatever no other broker holds is lost.
        remedy: Make sure that every topic has replicas elsewhere.
      - at:
          - /spec/storage/deleteClaim
          - /spec/storage/volumes/*/deleteClaim
        on: change
        severity: warning
        refuse: value == true && previousParent != null
        message: The pool's volumes would now be deleted along with it.
        remedy: Leave `deleteClaim` false to keep the data.

  - kinds: [KafkaTopic]
    variables:
      topic: object.?spec.topicName.orValue(object.metadata.name)
    validations:
      - at: /spec/topicName
        refuse: "!value.matches('^[-A-Za-z0-9._]{1,249}$') || value in ['.', '..']"
        message: '{{ value }} cannot name a topic.'
        remedy: Use letters, digits, dots, hyphens and underscores.
      - at: /spec/topicName
        on: change
        refuse: variables.topic != oldObject.?spec.topicName.orValue(object.metadata.name)
        message: Kafka cannot rename a topic.
        remedy: Leave its name {{ previous }}.
      - at: /spec/partitions
        on: change
        refuse: value != null && [previous, liveValue].exists(count, count != null && value < count)
        message: Kafka cannot go from {{ [previous, liveValue].filter(count, count != null).max() }} partitions to {{ value }}.
        remedy: Keep that many, or go higher.
    guards:
      - at: /spec/partitions
        on: change
        refuse: value == null
        message: Kafka cannot remove partitions, and with no count a topic that is made anew would get the brokers' default.
        remedy: Keep {{ previous }}, or go higher.
      - at: /spec/replicas
        refuse: variables.brokers > 0 && value > variables.brokers
        message: Its replication factor, {{ value }}, is more than the {{ variables.brokers }} brokers.
        remedy: Lower it, or have more brokers.
      - at: /kind
        field: topicName
        unique: >-
          object.metadata.?annotations['strimzi.io/managed'].orValue('') == 'false' ? null :
          [object.metadata['namespace'], variables.cluster, variables.topic.replace('.', '_')]
        message: The KafkaTopic {{ other.metadata.name }} already manages the topic {{ variables.topic }}, or one that differs only in dots and underscores. Deleting either would delete the topic.
        remedy: Choose another name in Kafka, or use that KafkaTopic.
      - at: /spec/replicas
        on: change
        refuse: value != null && previous != null && !has(variables.kafka.spec.cruiseControl)
        message: Strimzi changes a topic's replication factor only through Cruise Control, which this Kafka lacks.
        remedy: Add Cruise Control first, or keep {{ previous }}.
      - at: /spec/config/min.insync.replicas
        refuse: >-
          int(value) > (has(object.spec.replicas) ? object.spec.replicas :
          int(variables.kafka.spec.kafka.config['default.replication.factor']))
        message: >-
          `min.insync.replicas` is {{ value }}, more than its replication factor, so no write would be
          accepted.
        remedy: Lower it, or raise the replication factor.
      - at: /spec/config/retention.ms|retention.bytes
        on: change
        severity: warning
        refuse: >-
          value != null && int(value) >= 0 && (int(previous == null ? (key == 'retention.ms' ?
          604800000 : -1) : previous) < 0 || int(value) < int(previous == null ? 604800000 :
          previous))
        message: With {{ key }} at {{ value }}, Kafka deletes older messages at once.
        remedy: Make sure that every consumer has read them.
      - at: /kind
        severity: warning
        refuse: '!has(variables.kafka.spec.?entityOperator.topicOperator)'
        message: Its Kafka runs no Topic Operator, so nothing would make the topic.
        remedy: Add `entityOperator.topicOperator` to the Kafka.
        changeFirst: variables.kafka

  - kinds: [KafkaUser]
    validations:
      - at: /spec/authorization/acls
        refuse: value.size() > 0 && !has(variables.kafka.spec.kafka.authorization)
        message: The cluster does not enforce access rules, so Strimzi would reject this user.
        remedy: Switch on "Enforce access rules" for the Kafka cluster {{ variables.cluster }}, or give no rules.
        changeFirst: variables.kafka
      - at: /spec/authorization/acls/*/resource
        refuse: value.type != 'cluster' && !has(value.name)
        message: A rule for a topic, a group or a transaction needs a name.
        remedy: Name the resource, or give `*` for all.
      - at: /spec/authentication/type
        refuse: value == 'tls' && object.metadata.name.size() > 64
        message: A certificate holds a name of at most 64 characters.
        remedy: Choose a shorter name.
    guards:
      - at: /spec/authentication/type
        severity: warning
        refuse: >-
          !variables.kafka.spec.kafka.listeners.exists(listener,
          listener.?authentication.type.orValue('') in [value.replace('-external', ''), 'custom'])
        message: No listener of its Kafka takes {{ value }}, so the user could not sign in.
        remedy: Choose the listeners' kind of authentication.
      - at: /kind
        severity: warning
        refuse: '!has(variables.kafka.spec.?entityOperator.userOperator)'
        message: Its Kafka runs no User Operator, so nothing would make the user.
        remedy: Add `entityOperator.userOperator` to the Kafka.
        changeFirst: variables.kafka
