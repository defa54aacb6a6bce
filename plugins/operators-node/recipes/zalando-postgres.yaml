# yaml-language-server: $schema=./recipe.schema.json
apiVersion: operator-onboarding.io/v1
kind: Recipe
name: zalando-postgres
title: Zalando Postgres Operator
description: Runs PostgreSQL with Patroni, for failover, and WAL-G, for backup.
namespace: postgres-operator
deployments: [postgres-operator]
container: postgres-operator

versions:
  - version: 2.0.1
    crds:
      - https://raw.githubusercontent.com/zalando/postgres-operator/v2.0.1/charts/postgres-operator/crds/postgresqls.yaml
    serves: [v1]
    supports: { postgres: ['18', '17', '16', '15', '14'] }
  - version: 1.15.1
    crds:
      - https://raw.githubusercontent.com/zalando/postgres-operator/v1.15.1/charts/postgres-operator/crds/postgresqls.yaml
    serves: [v1]
    supports: { postgres: ['17', '16', '15', '14', '13'] }
  - version: 1.14.0
    crds:
      - https://raw.githubusercontent.com/zalando/postgres-operator/v1.14.0/charts/postgres-operator/crds/postgresqls.yaml
    serves: [v1]
    supports: { postgres: ['17', '16', '15', '14', '13'] }

methods:
  helm:
    repository: https://opensource.zalando.com/postgres-operator/charts/postgres-operator
    chart: postgres-operator
    deletesCrds: false
    values:
      &keep-volumes # Otherwise the operator deletes a database's volumes along with it.
      configKubernetes: { enable_persistent_volume_claim_deletion: false }
    pointers: { resources: /resources }
    renders: { kinds: [{ group: scheduling.k8s.io, kind: PriorityClass }] }
  base-repo:
    service: postgres-operator
    overrideSecret: postgres-operator-values-override
    releases:
      - { tag: '2026.01', version: 1.14.0, later: [1.15.1] }
    imageTag: { at: /image/tag, value: 'v{version}' }
    values: *keep-volumes
  manifests:
    url: https://github.com/zalando/postgres-operator/manifests?ref=v{version}
    crds: https://raw.githubusercontent.com/zalando/postgres-operator/v{version}/charts/postgres-operator/crds/postgresqls.yaml
    namespace: default
    withoutArgs: true

kinds:
  - group: acid.zalan.do
    version: v1
    kind: postgresql
    plural: postgresqls
    holdsData: true
    # It has no `claims`: they get only the labels and annotations that the operator's
    # `inherited_labels` and `inherited_annotations` list, and those are empty by default.
    runs: { at: /spec/postgresql/version, supports: postgres }
    privileged:
      - at: [/spec/sidecars, /spec/initContainers, /spec/init_containers]
        reason: &as-spilo runs a program with the ServiceAccount that all databases in the namespace share
      - at: [/spec/dockerImage, /spec/connectionPooler/dockerImage]
        when: "!value.matches('^(ghcr[.]io/zalando|registry[.]opensource[.]zalan[.]do/acid)/')"
        reason: *as-spilo
      - at: [/spec/additionalVolumes/*/volumeSource/*]
        when: "!(key in ['configMap', 'emptyDir', 'secret'])"
        reason: mounts storage that is not the database's own
      - at: [/spec/volume/selector]
        reason: binds a volume that may hold another team's data
      - at: [/spec/pod_priority_class_name]
        reason: lets it evict other teams' pods
      - at:
          - /spec/clone/timestamp
          - /spec/clone/s3_wal_path
          - /spec/standby/s3_wal_path
          - /spec/standby/gs_wal_path
        reason: reads any database's archive with the operator's credentials
      - at: [/spec/preparedDatabases/*/secretNamespace]
        when: value != object.metadata['namespace']
        reason: writes Secrets into another namespace
      - at: [/spec/users]
        when: value.exists(user, user.contains('.')) && operator.values.?configKubernetes.enable_cross_namespace_secret.orValue(false)
        reason: names a user whose Secret goes into another namespace
    # Spilo keeps an archive in <bucket>/spilo/<prefix><name><suffix>/wal, with a folder for each major version.
    promotion:
      stays:
        - /spec/clone
        - /spec/standby
        - /spec/env/[name=CLONE_*]
        - /spec/env/[name=STANDBY_*]
        - /spec/env/[name=WAL*_PREFIX]
        - /spec/env/[name=AWS_*ACCESS_KEY*]
    archives:
      writes: &own-archive >-
        [object.spec.?env.orValue([]).filter(e, has(e.value))].map(env,
        ((env.filter(e, e.name == 'WALG_S3_PREFIX') + env.filter(e, e.name == 'WALE_S3_PREFIX')).map(e, e.value)
        + env.filter(e, e.name == 'WAL_S3_BUCKET').map(bucket, 's3://' + bucket.value + '/spilo/'
        + (env.filter(e, e.name == 'WAL_BUCKET_SCOPE_PREFIX').map(e, e.value)
        + [object.metadata['namespace'] == 'default' ? '' : object.metadata['namespace'] + '-'])[0] + object.metadata.name
        + env.filter(e, e.name == 'WAL_BUCKET_SCOPE_SUFFIX').map(e, e.value).join('') + '/wal'))
        .filter(path, path != '' && !path.contains('$('))
        .map(path, path.matches('/wal/[0-9]+/*$') ? path.find('.*/wal') : path.find('.*[^/]')) + [null])[0][0]
      reads: >-
        [object.spec.?env.orValue([])].map(env,
        env.filter(e, e.name.matches('^(CLONE|STANDBY)_WAL[EG]_.*PREFIX$')).map(e, e.?value.orValue('s3://$(' + e.name + ')'))
        + env.filter(e, e.name.matches('^(CLONE|STANDBY)_WAL_.*BUCKET$')).map(bucket, 's3://' + bucket.?value.orValue('') + '/spilo/'
        + ['WAL_BUCKET_SCOPE_PREFIX', 'SCOPE', 'WAL_BUCKET_SCOPE_SUFFIX'].map(name,
        (env.filter(e, e.name == bucket.name.find('^[A-Z]+_') + name).map(e, e.?value.orValue(''))
        + [name == 'SCOPE' ? object.spec.?clone.cluster.orValue('') : ''])[0]).join('') + '/wal')
        + env.filter(e, e.name.matches('^(CLONE|STANDBY)_HOST$')).map(e, e.?value.orValue('').split('.')[0])
        + [object.spec.?clone.s3_wal_path.orValue(''), object.spec.?standby.s3_wal_path.orValue(''),
        object.spec.?clone.cluster.orValue(''), object.spec.?standby.standby_host.orValue('').split('.')[0]])[0]
        .filter(path, path != '').map(path, path.matches('/wal/[0-9]+/*$') ? path.find('.*/wal') : path.find('.*[^/]')).distinct()
      # With no keys, Spilo takes the cloud identity that all databases share.
      ownKeys: >-
        ['CLONE_', 'STANDBY_'].all(use, !object.spec.?env.orValue([]).exists(e, e.name.startsWith(use + 'WAL'))
        || ['AWS_ACCESS_KEY_ID', 'AWS_SECRET_ACCESS_KEY'].all(key, object.spec.env.exists(e,
        e.name == use + key && has(e.?valueFrom.secretKeyRef) && !e.valueFrom.secretKeyRef.?optional.orValue(false))))
    deletion:
      settings:
        deletesClaims:
          at: /configKubernetes/enable_persistent_volume_claim_deletion
          default: true
        claimPolicy:
          at: /configKubernetes/persistent_volume_claim_retention_policy/when_deleted
          default: retain
        deletesSecrets:
          { at: /configKubernetes/enable_secrets_deletion, default: true }
        owns: { at: /configKubernetes/enable_owner_references, default: false }
        nameKey:
          { at: /configKubernetes/delete_annotation_name_key, default: '' }
        dateKey:
          { at: /configKubernetes/delete_annotation_date_key, default: '' }
      effects:
        - { what: its pods and Services, deleted: true }
        - what: its volume claims, with the data
          deleted: settings.deletesClaims || settings.claimPolicy == 'delete'
          find:
            resource: pvc
            labels: &made "{'application': 'spilo', 'cluster-name': metadata.name}"
        - what: its users' Secrets
          deleted: settings.deletesSecrets || settings.owns
          find: { resource: secret, labels: *made }
        - what: its backups in object storage
          when: >-
            spec.?enableLogicalBackup.orValue(false)
            || spec.env.exists(e, e.name.matches('^WAL[EG]?_.*(PREFIX|BUCKET)$'))
          deleted: false
      caveats:
        - when: "!settings.owns && (settings.nameKey != '' || settings.dateKey != '')"
          text: >-
            This operator has delete protection. It deletes none of that unless the resource has the
            annotations that its `delete_annotation_name_key` and `delete_annotation_date_key` ask for.
    health:
      current: has(status.PostgresClusterStatus) && status.PostgresClusterStatus == 'Running'
      failed: has(status.PostgresClusterStatus) && status.PostgresClusterStatus in ['CreateFailed', 'UpdateFailed', 'SyncFailed', 'Invalid']
      suspended: has(spec.numberOfInstances) && spec.numberOfInstances == 0
      message: status.PostgresClusterStatus
    related:
      backupJobs:
        group: batch
        version: v1
        kind: CronJob
        plural: cronjobs
        labels: >-
          spec.?enableLogicalBackup.orValue(false) ? {'application': 'spilo', 'cluster-name': metadata.name} : {}
    lastBackup: related.backupJobs.map(job, job.?status.lastSuccessfulTime.orValue(''))
    # Running says only that the operator's last sync ended with no error.
    alerts:
      - when: "'last-major-upgrade-failure' in metadata.?annotations.orValue({})"
        cause: change-not-applied
        message: >-
          'The major upgrade failed. The operator tries again only once the annotation last-major-upgrade-failure is removed.'
        since: metadata.annotations['last-major-upgrade-failure']
      - when: >-
          events.exists(e, e.reason == 'Major Version Upgrade' && !metadata.?annotations.orValue({}).exists(key,
          key == 'last-major-upgrade-success' && timestamp(metadata.annotations[key]) > timestamp(e.lastSeen)))
        cause: change-not-applied
        message: events.filter(e, e.reason == 'Major Version Upgrade')[0].message
      - when: >-
          related.backupJobs.exists(job, size(job.?status.active.orValue([])) == 0
          && job.?status.lastSuccessfulTime.orValue('') < job.?status.lastScheduleTime.orValue(''))
        cause: backup-failed
        message: "'The last run of CronJob ' + related.backupJobs[0].metadata.name + ' did not succeed.'"
        since: related.backupJobs[0].status.lastScheduleTime
      # With no readiness probe, a pod is ready before it joins. Patroni labels it when it has.
      - when: pods.exists(p, !('spilo-role' in p.metadata.?labels.orValue({})) && p.?status.phase.orValue('') == 'Running')
        verdict: progressing
        cause: too-few-members
        message: >-
          'These pods have not joined the cluster: '
          + pods.filter(p, !('spilo-role' in p.metadata.?labels.orValue({}))).map(p, p.metadata.name).join(', ') + '.'
        since: >-
          pods.filter(p, !('spilo-role' in p.metadata.?labels.orValue({}))).map(p, p.metadata.creationTimestamp).min()
      - when: >-
          size(pods) > 0 && pods.all(p, p.metadata.?labels.orValue({}).exists(key,
          key == 'spilo-role' && p.metadata.labels[key] == 'replica'))
        message: "'Every pod is a replica, so nothing takes writes.'"
      - when: size(pods) > 0 && size(pods) < spec.?numberOfInstances.orValue(0)
        verdict: progressing
        cause: too-few-members
        message: string(size(pods)) + ' of ' + string(spec.numberOfInstances) + ' instances have a pod.'
    pods: &labels "{'application': 'spilo', 'cluster-name': metadata.name}"
    volumes: *labels
    connections: >-
      ((has(spec.users) ? spec.users.filter(user, user != 'postgres') : []) + ['postgres']).map(user, {
      'title': 'User ' + user,
      'address': metadata.name + '.' + metadata['namespace'] + '.svc:5432',
      'databases': (has(spec.databases) ? spec.databases.filter(name, spec.databases[name] == user) : [])
      + (user == 'postgres' ? ['postgres'] + spec.?preparedDatabases.orValue({}).map(name, name) : []),
      'secret': user.replace('_', '-') + '.' + metadata.name + '.credentials.postgresql.acid.zalan.do',
      'secretKey': 'password'})
    connect:
      # A role that cannot sign in gets no Secret.
      users: >-
        object.spec.?users.orValue({}).filter(name, name != 'postgres'
        && (object.spec.users[name] == null || !object.spec.users[name].exists(flag, flag.lowerAscii() == 'nologin'))).sort()
      variables:
        settings: operator.values.?configKubernetes.orValue({})
        host: object.metadata.name + '.' + object.metadata['namespace'] + '.svc'
        all: object.spec.?databases.orValue({}).map(name, name).sort()
        # Its own database, or else the only one.
        databases: >-
          variables.all.filter(name, object.spec.databases[name] == user)
          + (variables.all.size() == 1 ? variables.all : [])
        secret: >-
          variables.settings.?secret_name_template.orValue('{username}.{cluster}.credentials.{tprkind}.{tprgroup}')
          .replace('{username}', user.replace('_', '-')).replace('{cluster}', object.metadata.name)
          .replace('{tprkind}', 'postgresql').replace('{tprgroup}', 'acid.zalan.do')
        home: >-
          variables.settings.?enable_cross_namespace_secret.orValue(false) && user.contains('.')
          ? user.split('.')[0] : object.metadata['namespace']
      env:
        PGHOST: { title: Host, value: variables.host }
        PGPORT: { title: Port, value: '5432' }
        PGDATABASE:
          title: Database
          when: variables.databases.size() > 0
          value: variables.databases[0]
        PGUSER: &credential
          title: User
          when: user != ''
          secret: variables.secret
          key: username
          namespace: variables.home
        PGPASSWORD: { <<: *credential, title: Password, key: password }
        # Spilo refuses a connection without TLS.
        PGSSLMODE: { title: TLS mode, value: "'require'" }
        # The operator's passwords are letters and digits, which a URL takes as they are.
        DATABASE_URL:
          title: Connection URL
          when: user != '' && variables.databases.size() > 0
          value: >-
            'postgresql://$(PGUSER):$(PGPASSWORD)@' + variables.host + ':5432/' + variables.databases[0] + '?sslmode=require'
      port: '5432'
      admits: allowedNamespaces
      caveats:
        - when: user == ''
          message: It has no user but the superuser, so the app gets no password.
          remedy: Add a user under Users, and connect again.
        - when: user != '' && variables.databases.size() == 0
          message: The user owns no database, so the app is not told which to use.
          remedy: Name the database in the app's own settings.

presets:
  - name: database
    title: PostgreSQL database
    description: A PostgreSQL cluster with failover, its databases and its users.
    entityType: database
    maxNameLength: 52
    fields:
      version:
        title: PostgreSQL version
        required: true
        schema:
          {
            type: string,
            pattern: '^\d+$',
            patternHint: a major version such as 17,
            default: '17',
          }
        supported: postgres
        sets: [/spec/postgresql/version]
      instances:
        title: Instances
        promotion: grows
        description: One is the primary. The rest are replicas that can take over.
        required: true
        schema: { type: integer, minimum: 1, maximum: 50, default: 2 }
        sets: [/spec/numberOfInstances]
      storageSize:
        title: Storage size
        role: storage-size
        required: true
        schema:
          type: string
          pattern: '^[1-9]\d*(\.\d+)?(Mi|Gi|Ti|M|G|T)$'
          patternHint: a size such as 10Gi
          default: 10Gi
        sets: [/spec/volume/size]
      storageClass:
        title: Storage class
        role: storage-class
        schema:
          {
            type: string,
            pattern: '^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$',
            patternHint: 'lower-case letters, digits, dots and hyphens',
          }
        sets: [/spec/volume/storageClass]
      cpu:
        title: CPU request
        promotion: grows
        schema:
          {
            type: string,
            pattern: '^(\d+m|\d+(\.\d{1,3})?)$',
            patternHint: an amount such as 500m or 2,
            default: 250m,
          }
        sets: [/spec/resources/requests/cpu]
      cpuLimit:
        title: CPU limit
        promotion: grows
        description: The default is the request, and at least 1.
        schema:
          {
            type: string,
            pattern: '^(\d+m|\d+(\.\d{1,3})?)$',
            patternHint: an amount such as 500m or 2,
          }
        # With none, the operator sets its own, which may be below the request.
        defaultFrom: "quantity(values.cpu).isGreaterThan(quantity('1')) ? values.cpu : '1'"
        sets: [/spec/resources/limits/cpu]
      memory:
        title: Memory
        promotion: grows
        description: Both the request and the limit.
        schema:
          {
            type: string,
            pattern: '^[1-9]\d*(\.\d+)?(Mi|Gi|M|G)$',
            patternHint: a size such as 1Gi,
            default: 1Gi,
          }
        sets: [/spec/resources/limits/memory, /spec/resources/requests/memory]
      databases:
        title: Databases
        shown: true
        schema:
          type: array
          default: [{ name: app, owner: app }]
          items:
            type: object
            additionalProperties: false
            required: [name, owner]
            properties:
              name:
                {
                  title: Name,
                  type: string,
                  maxLength: 63,
                  pattern: '^[a-zA-Z_][a-zA-Z0-9_]*$',
                  patternHint: 'letters, digits and underscores',
                }
              owner: &role
                title: Owner
                type: string
                maxLength: 63
                pattern: '^[a-z0-9]([-_a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-_a-z0-9]*[a-z0-9])?)*$'
                patternHint: lower-case letters, digits, hyphens and underscores
        sets: [/spec/databases]
        asMap: { key: name, value: owner }
      users:
        title: Users
        shown: true
        description: The operator makes a Secret with each one's password. Each database's owner is among them.
        schema:
          type: array
          default: [{ name: app, flags: [] }]
          items:
            type: object
            additionalProperties: false
            required: [name]
            properties:
              name: { <<: *role, title: Name }
              flags:
                title: Privileges
                type: array
                uniqueItems: true
                items:
                  type: string
                  enum:
                    [
                      createdb,
                      createrole,
                      superuser,
                      replication,
                      bypassrls,
                      inherit,
                      login,
                      nologin,
                    ]
                  enumHints:
                    createdb: May create databases.
                    createrole: May create and change other users.
                    superuser: May do everything.
                    replication: May stream changes, as a replica does.
                    bypassrls: Row-level security does not apply to it.
                    inherit: Has the privileges of the roles that it belongs to.
                    login: May sign in. This is the default.
                    nologin: May not sign in.
        namesFrom: { list: databases, key: owner, except: [postgres] }
        defaultFrom: >-
          values.databases.filter(d, d.owner != 'postgres'
          && values.databases.filter(first, first.owner == d.owner)[0].name == d.name)
          .map(d, {'name': d.owner, 'flags': []})
        sets: [/spec/users]
        asMap: { key: name, value: flags }
      team:
        title: Team
        description: The operator's team id. The default is the namespace.
        schema:
          &label {
            type: string,
            maxLength: 63,
            pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$',
            patternHint: 'lower-case letters, digits and hyphens',
          }
        defaultFrom: "workload['namespace'] == '' ? null : workload['namespace']"
        sets: [/spec/teamId]
      # The operator's logical backup takes its bucket from the operator's own
      # settings. Only the pods' environment sets a destination for one cluster.
      backup:
        title: Back up to S3
        shown: true
        description: Scheduled base backups and continuous WAL archiving, by WAL-G.
        schema: { type: boolean, default: false }
        defaultFrom: has(values.backupDestination)
        read: has(self.spec.env) && self.spec.env.exists(e, e.name == 'WAL_S3_BUCKET')
        guards:
          - on: change
            refuse: >-
              value && self != null && has(self.spec.env) && self.spec.env.exists(e,
              e.name.matches('^WAL[EG]?_.*(PREFIX|BUCKET)$') || e.name.startsWith('AWS_'))
            message: This cluster already has backup or AWS settings of another form.
            remedy: Change them by hand, in Git.
      backupDestination:
        title: Backup destination
        description: A bucket, with or without a folder. Each database gets its own folder below it.
        onlyIf: &backup { backup: [true] }
        role: backup-destination
        required: true
        schema:
          {
            type: string,
            pattern: '^s3://[a-z0-9][-.a-z0-9]+[a-z0-9](/[-\w.]+)*/?$',
            patternHint: 'an address such as s3://acme-backups/postgres',
          }
        sets: ['/spec/env/[name=WAL_S3_BUCKET]/value']
        write: "value.substring(5, value.size() - (value.endsWith('/') ? 1 : 0))"
        read: "'s3://' + value"
      backupSchedule:
        title: Backup schedule
        description: A cron expression, in UTC.
        onlyIf: *backup
        schema:
          {
            type: string,
            pattern: '^(?=[-\d*,/ ]+$)(?!\S*([6-9]\d|\d{3}))\S+ (?!\S*(2[4-9]|[3-9]\d|\d{3}))\S+ \S+ \S+ \S+$',
            patternHint: 'five cron fields in digits, such as 0 1 * * *',
            default: 0 1 * * *,
          }
        sets: ['/spec/env/[name=BACKUP_SCHEDULE]/value']
      backupsToKeep:
        title: Backups to keep
        promotion: grows
        onlyIf: *backup
        schema: { type: integer, minimum: 1, maximum: 1000, default: 7 }
        sets: ['/spec/env/[name=BACKUP_NUM_TO_RETAIN]/value']
        write: string(value)
        read: int(value)
      backupRegion:
        title: Backup region
        promotion: stays
        onlyIf: *backup
        schema:
          {
            type: string,
            pattern: '^[-\w]+$',
            patternHint: a region such as eu-central-1,
            default: us-east-1,
          }
        sets: ['/spec/env/[name=AWS_REGION]/value']
      backupEndpoint:
        title: Backup endpoint
        promotion: stays
        description: Only for an S3-compatible store other than Amazon's.
        onlyIf: *backup
        schema:
          {
            type: string,
            pattern: '^https?://[-\w.]+(:\d+)?/?$',
            patternHint: 'an address such as https://s3.acme.com',
          }
        sets: ['/spec/env/[name=AWS_ENDPOINT]/value']
      exposure:
        title: Exposure
        promotion: stays
        required: true
        schema:
          type: string
          enum: [internal, load-balancer]
          enumHints:
            internal: Only apps in the cluster can connect.
            load-balancer: It also gets an address outside the cluster, for the ranges that you list.
          default: internal
        sets: [/spec/enableMasterLoadBalancer]
        write: value == 'load-balancer'
        read: "value == true ? 'load-balancer' : 'internal'"
      allowedSourceRanges:
        title: Addresses to admit
        promotion: stays
        description: The IPv4 ranges that may reach the load balancer. With none, the operator admits nobody.
        onlyIf: { exposure: [load-balancer] }
        required: true
        schema:
          type: array
          minItems: 1
          uniqueItems: true
          items:
            type: string
            pattern: '^((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)\.){3}(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)/(3[0-2]|[12]?\d)$'
            patternHint: a range such as 10.0.0.0/8
        sets: [/spec/allowedSourceRanges]
      networkPolicy:
        title: Network policy
        promotion: grows
        description: Admit only clients in this namespace, and in those that you list.
        schema: { type: boolean, default: false }
        defaultFrom: has(values.allowedNamespaces) && values.allowedNamespaces.size() > 0
        read: has(found.policy)
      allowedNamespaces:
        title: Other namespaces to admit
        onlyIf: { networkPolicy: [true] }
        schema: { type: array, uniqueItems: true, items: *label, default: [] }
        sets: [policy#/spec/ingress/0/from]
        write: >-
          [{'podSelector': {}}] + value.map(name,
          {'namespaceSelector': {'matchLabels': {'kubernetes.io/metadata.name': name}}})
          + (has(values.allowedSourceRanges) ? values.allowedSourceRanges.map(cidr, {'ipBlock': {'cidr': cidr}}) : [])
        read: >-
          value == null ? [] : value.filter(peer, has(peer.namespaceSelector) && has(peer.namespaceSelector.matchLabels)
          && 'kubernetes.io/metadata.name' in peer.namespaceSelector.matchLabels && !has(peer.podSelector))
          .map(peer, peer.namespaceSelector.matchLabels['kubernetes.io/metadata.name'])
    secrets:
      - name: backup
        title: Backup credentials
        onlyIf: *backup
        keys:
          - { name: AWS_ACCESS_KEY_ID, title: Access key id }
          - { name: AWS_SECRET_ACCESS_KEY, title: Secret access key }
        sets:
          - /spec/env/[name=AWS_ACCESS_KEY_ID]/valueFrom/secretKeyRef/name
          - /spec/env/[name=AWS_SECRET_ACCESS_KEY]/valueFrom/secretKeyRef/name
    manifests:
      - id: postgresql
        object: { apiVersion: acid.zalan.do/v1, kind: postgresql, spec: {} }
        parts:
          - at: /spec/env/[name=USE_WALG_BACKUP]/value
            when: values.backup
            value: 'true'
          - at: /spec/env/[name=USE_WALG_RESTORE]/value
            when: values.backup
            value: 'true'
          # Databases of one name on two clusters must not share an archive.
          - at: /spec/env/[name=WAL_BUCKET_SCOPE_PREFIX]/value
            when: values.backup
            from: cluster.name + '/' + workload['namespace'] + '/'
          - at: /spec/env/[name=AWS_S3_FORCE_PATH_STYLE]/value
            when: has(values.backupEndpoint)
            value: 'true'
          # Spilo asks for Amazon's encryption, which other stores often refuse.
          - at: /spec/env/[name=WALG_DISABLE_S3_SSE]/value
            when: has(values.backupEndpoint)
            value: 'true'
          - at: /spec/env/[name=AWS_ACCESS_KEY_ID]/valueFrom/secretKeyRef/key
            when: values.backup
            value: AWS_ACCESS_KEY_ID
          - at: /spec/env/[name=AWS_SECRET_ACCESS_KEY]/valueFrom/secretKeyRef/key
            when: values.backup
            value: AWS_SECRET_ACCESS_KEY
      - id: policy
        when: values.networkPolicy
        object:
          apiVersion: networking.k8s.io/v1
          kind: NetworkPolicy
          spec:
            podSelector:
              matchLabels: { application: spilo }
            policyTypes: [Ingress]
            ingress:
              - ports: [{ port: 5432 }]
              # Replication and Patroni's API, for the members and the operator,
              # which the chart and the plain manifests label differently.
              - ports: [{ port: 5432 }, { port: 8008 }]
                from:
                  - podSelector:
                      matchLabels: { application: spilo }
                  - namespaceSelector: {}
                    podSelector:
                      matchLabels: { app.kubernetes.io/name: postgres-operator }
                  - namespaceSelector: {}
                    podSelector:
                      matchLabels: { name: postgres-operator }
        parts:
          - {
              at: /spec/podSelector/matchLabels/cluster-name,
              from: workload.name,
            }
          - {
              at: /spec/ingress/1/from/0/podSelector/matchLabels/cluster-name,
              from: workload.name,
            }
    # `spec.clone` reads an archive only up to a timestamp, and takes keys only in
    # clear. So this sets the variables that the operator would derive from it.
    restore:
      inherits: [version, storageSize, databases, users]
      variables:
        archive: "source == null ? values.restoreArchive.find('.*[^/]') : source.archive"
        access: >-
          source == null ? [] : source.object.spec.env.filter(e,
          e.name.matches('^(AWS_|WALE_S3_ENDPOINT$|WALG_(LIBSODIUM|PGP|S3_CA)_)'))
      fields:
        restoreArchive:
          title: Archive to restore
          description: The folder that ends in `wal`. Choose the PostgreSQL version of the backup, or a later one.
          onlyIf: &archive { restore: [archive] }
          required: true
          schema:
            type: string
            pattern: '^s3://[a-z0-9][-.a-z0-9]+[a-z0-9](/[-\w][-\w.]*)+/?$'
            patternHint: an address such as s3://acme-backups/spilo/dev/shop/orders-db/wal
        restoreRegion:
          title: Region of the archive
          onlyIf: *archive
          schema:
            type: string
            pattern: '^[-\w]+$'
            patternHint: a region such as eu-central-1
            default: us-east-1
          sets: ['/spec/env/[name=CLONE_AWS_REGION]/value']
        restoreEndpoint:
          title: Endpoint of the archive
          description: Only for an S3-compatible store other than Amazon's.
          onlyIf: *archive
          schema:
            type: string
            pattern: '^https?://[-\w.]+(:\d+)?/?$'
            patternHint: an address such as https://s3.acme.com
          sets: ['/spec/env/[name=CLONE_AWS_ENDPOINT]/value']
      secrets:
        - name: restore
          title: Credentials of the archive
          onlyIf: *archive
          keys:
            - { name: AWS_ACCESS_KEY_ID, title: Access key id }
            - { name: AWS_SECRET_ACCESS_KEY, title: Secret access key }
          sets:
            - /spec/env/[name=CLONE_AWS_ACCESS_KEY_ID]/valueFrom/secretKeyRef/name
            - /spec/env/[name=CLONE_AWS_SECRET_ACCESS_KEY]/valueFrom/secretKeyRef/name
      parts:
        # The source's Secret is optional, so that the pods still start once the source is gone.
        - at: /spec/env
          from: >-
            [{'name': 'CLONE_METHOD', 'value': 'CLONE_WITH_WALE'},
            {'name': 'CLONE_SCOPE', 'value': values.?restoreFrom.orValue('origin')},
            {'name': 'CLONE_USE_WALG_RESTORE', 'value': 'true'},
            {'name': 'CLONE_WALE_S3_PREFIX', 'value': variables.archive},
            {'name': 'CLONE_WALG_S3_PREFIX', 'value': variables.archive}]
            + variables.access.map(e, has(e.?valueFrom.secretKeyRef)
            ? {'name': 'CLONE_' + e.name, 'valueFrom': {'secretKeyRef':
            {'name': e.valueFrom.secretKeyRef.name, 'key': e.valueFrom.secretKeyRef.key, 'optional': true}}}
            : has(e.valueFrom) ? {'name': 'CLONE_' + e.name, 'valueFrom': e.valueFrom}
            : {'name': 'CLONE_' + e.name, 'value': e.?value.orValue('')})
        - at: /spec/env/[name=CLONE_TARGET_TIME]/value
          when: has(values.restoreTime)
          from: values.restoreTime.replace(' ', 'T').replace('Z', '+00:00')
        - at: /spec/env/[name=CLONE_AWS_ACCESS_KEY_ID]/valueFrom/secretKeyRef/key
          when: source == null
          value: AWS_ACCESS_KEY_ID
        - at: /spec/env/[name=CLONE_AWS_SECRET_ACCESS_KEY]/valueFrom/secretKeyRef/key
          when: source == null
          value: AWS_SECRET_ACCESS_KEY
      guards:
        - refuse: int(source.values.version) > int(values.version)
          message: It runs a later major version, whose backup this one cannot read.
          remedy: Leave the version out, to get the same.
        - refuse: variables.access.exists(e, has(e.value) && e.name.matches('(_KEY|_TOKEN|_PASSPHRASE)$'))
          message: Its manifest holds a key in clear, which would be copied.
          remedy: Move the key to a Secret first, or restore from its `archive`.
        - severity: warning
          refuse: >-
            isQuantity(source.values.?storageSize.orValue(''))
            && quantity(values.storageSize).isLessThan(quantity(source.values.storageSize))
          message: Its volume is larger than the new one, so its data may not fit.
          remedy: Leave the storage size out, to get the same.

# Version 2.0 changes two defaults. Upstream describes both in docs/migrate.md.
upgrades:
  conditions:
    - refuse: >-
        has(operator.values) && [oldOperator, operator].map(o,
        string(o.?values.configGeneral.kubernetes_use_configmaps.orValue(semver(o.version,
        true).major() >= 2))).distinct().size() == 2 &&
        string(oldOperator.?values.configGeneral.max_instances.orValue(-1)) != '1' &&
        objects.postgresql.filter(db, db.spec.numberOfInstances > 1).size() > 0
      message: This changes `kubernetes_use_configmaps`, which is on by default from 2.0, and so moves Patroni's lock between Endpoints and ConfigMaps. While the pods of {{ objects.postgresql.filter(db, db.spec.numberOfInstances > 1).map(db, db.metadata.name) }} roll, each could have two primaries (split brain).
      remedy: Keep its old value, which is `false` by default before 2.0, in `configGeneral.kubernetes_use_configmaps`. To switch, first scale every database to one instance.
    - across: '2.0.0'
      severity: warning
      refuse: '!has(operator.values) && objects.postgresql.filter(db, db.spec.numberOfInstances > 1).size() > 0'
      message: The default of `kubernetes_use_configmaps` changes at 2.0. While the pods of {{ objects.postgresql.filter(db, db.spec.numberOfInstances > 1).map(db, db.metadata.name) }} roll, each could have two primaries (split brain).
      remedy: Pin it to its old value in the operator's configuration, or first scale every database to one instance.
    - across: '2.0.0'
      direction: up
      severity: warning
      refuse: objects.postgresql.exists(db, !has(db.spec.?postgresql.parameters.password_encryption))
      message: From 2.0 the operator stores passwords as `scram-sha-256`, and restarts each database's pods.
      remedy: Make sure that every client can use it, or set the parameter `password_encryption` to `md5`.

# The operator has no webhook. It fails the sync of a manifest that breaks a
# validation, and skips in silence what breaks most guards.
rules:
  - kinds: [postgresql]
    serviceName:
      maxLength: 52
    volumes:
      - size: /spec/volume/size
        class: /spec/volume/storageClass
        claims: "'pgdata-' + object.metadata.name + '-[0-9]+'"
    variables:
      roles: "['postgres', 'standby', 'admin'] + object.spec.?users.orValue({}).map(name, name)"
    validations:
      - at: /spec/users/*
        refuse: "!key.matches('^[a-z0-9]([-_a-z0-9]*[a-z0-9])?([.][a-z0-9]([-_a-z0-9]*[a-z0-9])?)*$')"
        message: '{{ key }} cannot name a user.'
        remedy: Use lower-case letters, digits, hyphens and underscores.
      - at: /spec/users/*/*
        refuse: >-
          !value.matches('(?i)^(no)?(superuser|login|createdb|createrole|inherit|replication|bypassrls)$')
        message: '{{ value }} is no privilege.'
        remedy: Use one such as `createdb` or `nologin`.
      - at: /spec/users/*
        refuse: value.exists(flag, value.exists(each, each.lowerAscii() == 'no' + flag.lowerAscii()))
        message: The user {{ key }} is both given and denied a privilege.
        remedy: Keep one of the two.
      - at: /spec/maintenanceWindows/*
        refuse: >-
          [value.findAll('[0-9]+:[0-9]+').map(time, int(time.replace(':', '')))].exists(ends,
          !ends.isSorted())
        message: The window {{ value }} ends before it starts.
        remedy: Split it at midnight.
      - at: /spec/clone/cluster
        refuse: "!has(parent.timestamp) && !value.matches('^([a-z]([-a-z0-9]{0,61}[a-z0-9])?)?$')"
        message: '{{ value }} cannot name the Service of a cluster to clone.'
        remedy: Give the source's own name.
      - at: /spec/standby
        refuse: '!has(value.standby_host) && has(value.s3_wal_path) == has(value.gs_wal_path)'
        message: A standby needs one source.
        remedy: Give `standby_host`, `s3_wal_path` or `gs_wal_path`.
      - at: /spec/teamId
        refuse: >-
          string(operator.values.configGeneral.enable_team_id_clustername_prefix) == 'true' &&
          !object.metadata.name.startsWith(value.lowerAscii() + '-')
        message: This operator takes only names that start with their team, {{ value }}.
        remedy: Start the name with {{ value.lowerAscii() + '-' }}.
    guards:
      - at: /spec/databases|preparedDatabases/*
        on: change
        severity: warning
        refuse: value == null
        message: The database {{ key }} stays in PostgreSQL, with its data. The operator never drops one.
        remedy: To delete it, run `DROP DATABASE` after the merge.
      - at: /spec/preparedDatabases/*/schemas/*
        on: change
        severity: warning
        refuse: value == null
        message: The schema {{ key }} stays in PostgreSQL, with its data. The operator never drops one.
        remedy: To delete it, run `DROP SCHEMA` after the merge.
      - at: /spec/users/*
        on: change
        severity: warning
        refuse: value == null
        message: The user {{ key }} stays in PostgreSQL, with its password and all that it owns. Its Secret stays too.
        remedy: To shut it out, run `DROP ROLE` or `ALTER ROLE` with `NOLOGIN` after the merge, and delete its Secret.
      - at: /spec/databases|preparedDatabases/*
        refuse: "!key.matches('^[a-zA-Z_][a-zA-Z0-9_]*$')"
        message: The operator would skip the database {{ key }}, because of its name.
        remedy: Use letters, digits and underscores.
      - at: /spec/databases/*
        refuse: >-
          !(value in variables.roles) && !object.spec.?preparedDatabases.orValue({}).exists(name,
          value.startsWith(name + '_'))
        message: The owner {{ value }} is not among the users, so the operator would skip the database {{ key }}.
        remedy: Add the owner to the users.
      - at: /spec/users/*
        severity: warning
        refuse: key in ['postgres', 'standby', 'admin', 'cron_admin']
        message: The operator keeps the role {{ key }} for itself, and ignores this entry.
        remedy: Choose another name.
      - at: /spec/users
        refuse: value.map(each, each.replace('_', '-')).distinct().size() < value.size()
        message: Two users differ only in a hyphen and an underscore, so they would share a Secret.
        remedy: Rename one.
      - at: /spec/postgresql/version
        on: change
        refuse: int(value) < int(previous)
        message: PostgreSQL cannot go from {{ previous }} to {{ value }}. An older PostgreSQL cannot read a newer one's files.
        remedy: Keep {{ previous }}, or go higher.
      - at: /spec/numberOfInstances
        refuse: >-
          value == 1 && object.spec.patroni.synchronous_mode &&
          object.spec.patroni.synchronous_mode_strict
        message: In strict synchronous mode, one instance accepts no writes.
        remedy: Have two instances, or switch `synchronous_mode_strict` off.
      - at: /spec/numberOfInstances
        severity: warning
        refuse: >-
          [operator.values.configGeneral].exists(limits, limits.min_instances > value ||
          limits.max_instances >= 0 && limits.max_instances < value)
        message: >-
          {{ value }} is outside the operator's `min_instances` and `max_instances`, which it would
          use instead.
        remedy: Choose a number within them.
      - at: /spec/resources/limits/memory
        refuse: >-
          [object.spec.postgresql.parameters.shared_buffers].exists(size,
          size.matches('^[0-9]+[kMGT]B$') && !quantity(size.replace('k', 'K').replace('B',
          'i')).isLessThan(quantity(string(value))))
        message: Its memory, {{ value }}, cannot hold its `shared_buffers`, {{ object.spec.postgresql.parameters.shared_buffers }}.
        remedy: Give it more memory, or lower `shared_buffers`.
      - at: /spec/volume/size
        on: change
        severity: warning
        refuse: value != null && operator.values.configKubernetes.storage_resize_mode == 'off'
        message: This operator's `storage_resize_mode` is `off`, so the volumes would not grow.
        remedy: Resize each PersistentVolumeClaim after the merge.
      - at: /spec/volume/subPath
        on: change
        refuse: 'true'
        message: With another `subPath`, PostgreSQL would start on an empty folder.
        remedy: Leave it {{ previous }}.
      - at: /spec/env
        field: backupDestination
        unique: *own-archive
        message: The database {{ other.metadata.name }} in {{ other.metadata['namespace'] }} already backs up to the same archive.
        remedy: Choose another destination.
      - at: /spec/clone|standby
        on: change
        severity: warning
        refuse: previous == null
        message: '{{ key }} takes effect only when a cluster is made.'
        remedy: Create another cluster with it.
      - at: /spec/enableMasterLoadBalancer
        severity: warning
        field: networkPolicy
        refuse: >-
          value && neighbours.NetworkPolicy.exists(p,
          p.spec.?podSelector.matchLabels['cluster-name'].orValue('') == object.metadata.name)
        message: A load balancer may replace a client's address with a node's, which the network policy would refuse.
        remedy: Add the nodes' range to the addresses to admit, if yours does.
