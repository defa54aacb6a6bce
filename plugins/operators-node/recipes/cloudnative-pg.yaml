# yaml-language-server: $schema=./recipe.schema.json
apiVersion: operator-onboarding.io/v1
kind: Recipe
name: cloudnative-pg
title: CloudNativePG
description: Runs PostgreSQL, with failover and backup to an object store.
namespace: cnpg-system
deployments: [cnpg-controller-manager]
container: manager
requires:
  kubernetes: '1.29'

versions:
  - version: 1.30.0
    chart: 0.29.0
    crds:
      - https://raw.githubusercontent.com/cloudnative-pg/cloudnative-pg/v1.30.0/releases/cnpg-1.30.0.yaml
    supports: { postgres: ['18', '17', '16', '15', '14'] }
  - version: 1.29.1
    chart: 0.28.3
    crds:
      - https://raw.githubusercontent.com/cloudnative-pg/cloudnative-pg/v1.29.1/releases/cnpg-1.29.1.yaml
    supports: { postgres: ['18', '17', '16', '15', '14'] }

methods:
  helm:
    repository: https://cloudnative-pg.github.io/charts
    chart: cloudnative-pg
    deletesCrds: false
    deployments: [cloudnative-pg]
    pointers: { resources: /resources, args: /additionalArgs }
    imageTag: { at: /image/tag, value: '{version}' }
  manifests:
    url: https://raw.githubusercontent.com/cloudnative-pg/cloudnative-pg/v{version}/releases/cnpg-{version}.yaml
    createsNamespace: true
  olm:
    package: cloudnative-pg
    channel: stable-v1
    installModes: [AllNamespaces, OwnNamespace, SingleNamespace, MultiNamespace]
    v1: true

kinds:
  - group: postgresql.cnpg.io
    version: v1
    kind: Cluster
    plural: clusters
    holdsData: true
    # Argo CD spares a claim that has an owner, but one that was detached or restored has none.
    claims: { annotations: /spec/inheritedMetadata/annotations }
    privileged:
      - at: [/spec/serviceAccountTemplate]
        reason: can give its ServiceAccount a cloud identity
      - at:
          - /spec/backup/barmanObjectStore/*/*
          - /spec/externalClusters/*/barmanObjectStore/*/*
        when: key in ['inheritFromIAMRole', 'inheritFromAzureAD', 'useDefaultAzureCredentials', 'gkeEnvironment'] && value
        reason: uses the cloud identity of its pod or its node
      - at:
          - /spec/*/pvcTemplate/selector
          - /spec/tablespaces/*/storage/pvcTemplate/selector
        reason: binds a volume that may hold another team's data
      - at: [/spec/postgresUID]
        when: value == 0
        reason: runs as root
    # An archive of the Barman Cloud plugin goes by its ObjectStore and its server.
    promotion:
      stays:
        - /spec/backup/barmanObjectStore
        - /spec/bootstrap/recovery
        - /spec/bootstrap/pg_basebackup
        - /spec/bootstrap/initdb/import
        - /spec/externalClusters
        - /spec/replica
        - /metadata/annotations/cnpg.io~1hibernation
        - /metadata/annotations/cnpg.io~1fencedInstances
        - /metadata/annotations/cnpg.io~1skipEmptyWalArchiveCheck
      createOnly: [/spec/bootstrap]
    archives:
      writes: >-
        has(object.spec.?backup.barmanObjectStore)
        ? object.spec.backup.barmanObjectStore.destinationPath.find('.*[^/]') + '/'
        + [object.spec.backup.barmanObjectStore.?serverName.orValue('').find('[^/](.*[^/])?'), object.metadata.name].filter(n, n != '')[0]
        : (object.spec.?plugins.orValue([]).filter(p, p.?enabled.orValue(true) && has(p.?parameters.barmanObjectName))
        .map(p, p.parameters.barmanObjectName + '/' + p.parameters.?serverName.orValue(object.metadata.name)) + [null])[0]
      # A scheduled Backup and a volume claim are named after their Cluster.
      reads: >-
        object.spec.?externalClusters.orValue([]).filter(e, e.name in [
        object.spec.?bootstrap.recovery.source.orValue(''), object.spec.?bootstrap.pg_basebackup.source.orValue(''),
        object.spec.?bootstrap.initdb['import'].source.externalCluster.orValue(''), object.spec.?replica.source.orValue('')])
        .map(e, has(e.barmanObjectStore)
        ? e.barmanObjectStore.destinationPath.find('.*[^/]') + '/'
        + [e.barmanObjectStore.?serverName.orValue('').find('[^/](.*[^/])?'), e.name].filter(n, n != '')[0]
        : has(e.?plugin.parameters.barmanObjectName)
        ? e.plugin.parameters.barmanObjectName + '/' + e.plugin.parameters.?serverName.orValue(e.name)
        : e.?connectionParameters.host.orValue('').find('^[^.]*-').find('.*[^-]'))
        + [object.spec.?bootstrap.recovery.backup.name.orValue(''), object.spec.?bootstrap.recovery.volumeSnapshots.storage.name.orValue('')]
        .filter(name, name.matches('-[0-9]+$')).map(name, name.substring(0, name.lastIndexOf('-')))
    deletion:
      effects:
        - { what: 'its pods, Services and generated Secrets', deleted: true }
        - { what: 'its volume claims, with the data', deleted: true }
        - what: its backups in object storage
          when: has(spec.?backup.barmanObjectStore) || has(spec.plugins)
          deleted: false
      caveats:
        - when: has(spec.?backup.volumeSnapshot)
          text: Its volume snapshots stay, unless their `snapshotOwnerReference` ties them to what is deleted.
    health:
      failed: >-
        has(status.phase) && (status.phase.startsWith('Cluster cannot') || status.phase in [
        'Failing over', 'Not enough disk space', 'Invalid cluster definition',
        'Unable to create required cluster objects',
        'Cluster has incomplete or invalid image catalog',
        'Cluster is unrecoverable and needs manual intervention'])
      current: >-
        has(status.phase) && status.phase == 'Cluster in healthy state'
        && has(status.conditions) && status.conditions.exists(c, c.type == 'Ready' && c.status == 'True')
      suspended: >-
        has(metadata.annotations) && metadata.annotations.exists(key,
        key == 'cnpg.io/hibernation' && metadata.annotations[key] == 'on'
        || key == 'cnpg.io/reconciliationLoop' && metadata.annotations[key] == 'disabled')
      message: >-
        ((has(status.conditions) ? status.conditions : []).filter(c,
        c.type == 'cnpg.io/hibernation' && c.status == 'True').map(c, c.message)
        + [has(status.phaseReason) ? status.phase + ': ' + status.phaseReason : status.phase])[0]
    related:
      backups:
        group: postgresql.cnpg.io
        version: v1
        kind: Backup
        plural: backups
        labels: &labels "{'cnpg.io/cluster': metadata.name}"
    # A backup plugin does not set lastSuccessfulBackup.
    lastBackup: >-
      [status.?lastSuccessfulBackup.orValue('')]
      + related.backups.filter(b, b.?status.phase.orValue('') == 'completed').map(b, b.status.?stoppedAt.orValue(''))
      + (has(status.lastSuccessfulBackup) ? [] : status.?conditions.orValue([])
      .filter(c, c.type == 'LastBackupSucceeded' && c.status == 'True').map(c, c.?lastTransitionTime.orValue('')))
    alerts:
      # Failed archiving fills the disk, and leaves nothing to restore from.
      # LastBackupSucceeded is also false while a backup runs.
      - when: >-
          status.?conditions.orValue([]).exists(c, c.status == 'False' && (c.type == 'ContinuousArchiving'
          || c.type == 'LastBackupSucceeded' && c.?reason.orValue('') != 'BackupStarted'))
        cause: backup-failed
        message: >-
          status.conditions.filter(c, c.status == 'False' && c.type in ['ContinuousArchiving', 'LastBackupSucceeded']
          && c.?reason.orValue('') != 'BackupStarted')[0].message
        since: >-
          status.conditions.filter(c, c.status == 'False' && c.type in ['ContinuousArchiving', 'LastBackupSucceeded']
          && c.?reason.orValue('') != 'BackupStarted')[0].lastTransitionTime
      - when: >-
          has(status.lastFailedBackup) && status.lastFailedBackup > status.?lastSuccessfulBackup.orValue('')
          && !status.?conditions.orValue([]).exists(c, c.type == 'LastBackupSucceeded'
          && (c.status == 'True' || !has(status.lastSuccessfulBackup)))
        cause: backup-failed
        message: "'The last backup failed at ' + status.lastFailedBackup + '.'"
        since: status.lastFailedBackup
      - when: >-
          [related.backups.filter(b, b.?status.phase.orValue('') == 'completed').map(b, b.metadata.creationTimestamp)]
          .exists(good, related.backups.exists(b,
          b.?status.phase.orValue('') in ['failed', 'walArchivingFailing', 'invalid backup definition']
          && good.all(time, time < b.metadata.creationTimestamp)
          && status.?lastSuccessfulBackup.orValue('') < b.metadata.creationTimestamp))
        cause: backup-failed
        message: >-
          related.backups.filter(b, b.?status.phase.orValue('') in ['failed', 'walArchivingFailing', 'invalid backup definition'])
          .map(b, 'At ' + b.metadata.creationTimestamp + ', Backup ' + b.metadata.name + ' failed: '
          + b.status.?error.orValue(b.status.phase)).max()
      - when: >-
          related.backups.exists(b, b.?status.phase.orValue('pending') == 'pending'
          && timestamp(b.metadata.creationTimestamp) + duration('6h') < now
          && !related.backups.exists(later, later.?status.phase.orValue('') == 'completed'
          && later.metadata.creationTimestamp > b.metadata.creationTimestamp))
        cause: backup-failed
        message: "'A Backup has waited to start for more than six hours.'"
      # A Cluster does not know its schedule, so this allows for a monthly one.
      - when: >-
          has(spec.backup) && !has(spec.plugins) && has(status.lastSuccessfulBackup)
          && timestamp(status.lastSuccessfulBackup) + duration('840h') < now
        cause: overdue
        message: "'Its last good backup, of ' + status.lastSuccessfulBackup + ', is more than 35 days old.'"
      # The dates are in Go's format, such as 2026-01-31 12:00:00 +0000 UTC.
      - when: >-
          status.?certificates.expirations.orValue({}).exists(name,
          timestamp(status.certificates.expirations[name].substring(0, 19).replace(' ', 'T') + 'Z') < now)
        cause: expired
        message: >-
          status.certificates.expirations.map(name,
          'At ' + status.certificates.expirations[name] + ', the certificate in Secret ' + name + ' expired.').min()
      - when: size(status.?managedRolesStatus.cannotReconcile.orValue({})) > 0
        cause: change-not-applied
        message: >-
          status.managedRolesStatus.cannotReconcile.map(role,
          'Role ' + role + ': ' + status.managedRolesStatus.cannotReconcile[role].join(' ')).join(' ')
      - when: status.?tablespacesStatus.orValue([]).exists(t, t.?error.orValue('') != '')
        cause: change-not-applied
        message: status.tablespacesStatus.filter(t, has(t.error)).map(t, 'Tablespace ' + t.name + ' failed, ' + t.error)[0]
      - when: >-
          status.?conditions.orValue([]).exists(c,
          c.type == 'ConsistentSystemID' && c.status == 'False' && c.?reason.orValue('') == 'Mismatch')
        message: status.conditions.filter(c, c.type == 'ConsistentSystemID')[0].message
      - when: size(status.?unusablePVC.orValue([])) > 0 && status.?phase.orValue('') == 'Cluster in healthy state'
        message: "'These volume claims cannot be used: ' + status.unusablePVC.join(', ') + '.'"
      - when: >-
          events.exists(e, e.reason in ['RetentionPolicyFailed', 'InstanceManagerUpgradeFailed', 'NoScaleDown'])
        message: >-
          events.filter(e, e.reason in ['RetentionPolicyFailed', 'InstanceManagerUpgradeFailed', 'NoScaleDown'])[0].message
      - when: >-
          metadata.?annotations.orValue({}).exists(key,
          key == 'cnpg.io/fencedInstances' && !(metadata.annotations[key] in ['', '[]']))
        verdict: suspended
        message: "'These instances are fenced: ' + metadata.annotations['cnpg.io/fencedInstances']"
      - when: >-
          (has(status.instances) || has(status.readyInstances))
          && status.?readyInstances.orValue(0) < spec.?instances.orValue(1)
        verdict: progressing
        cause: too-few-members
        message: >-
          string(status.?readyInstances.orValue(0)) + ' of ' + string(spec.?instances.orValue(1)) + ' instances are ready.'
      - when: size(status.?instancesStatus.failed.orValue([])) > 0
        verdict: progressing
        cause: too-few-members
        message: "'These instances have failed: ' + status.instancesStatus.failed.join(', ') + '.'"
    pods: *labels
    volumes: *labels
    # Whichever way it is bootstrapped names the database, its owner and the Secret.
    connections: >-
      [spec.?bootstrap.recovery.orValue(spec.?bootstrap.pg_basebackup.orValue(spec.?bootstrap.initdb.orValue({})))].map(app,
      [['Primary', '-rw.'], ['Replicas', '-ro.']].map(service, {
      'title': service[0],
      'address': metadata.name + service[1] + metadata['namespace'] + '.svc:5432',
      'databases': [app.?database.orValue('app')],
      'user': app.?owner.orValue(app.?database.orValue('app')),
      'secret': app.?secret.name.orValue(metadata.name + '-app'),
      'secretKey': 'password'}))[0]
    connect:
      variables:
        app: object.spec.?bootstrap.recovery.orValue(object.spec.?bootstrap.pg_basebackup.orValue(object.spec.?bootstrap.initdb.orValue({})))
        secret: variables.app.?secret.name.orValue(object.metadata.name + '-app')
      env:
        PGHOST:
          title: Host
          value: object.metadata.name + '-rw.' + object.metadata['namespace'] + '.svc'
        PGPORT: { title: Port, value: '5432' }
        PGDATABASE:
          title: Database
          value: variables.app.?database.orValue('app')
        PGUSER: { title: User, secret: variables.secret, key: username }
        PGPASSWORD: { title: Password, secret: variables.secret, key: password }
        # A Secret that the user brings need hold only the two keys above.
        DATABASE_URL:
          title: Connection URL
          when: '!has(variables.app.secret)'
          secret: variables.secret
          key: uri
      port: '5432'
      admits: allowedNamespaces
  - group: postgresql.cnpg.io
    version: v1
    kind: ScheduledBackup
    plural: scheduledbackups
    statusless: true
    alerts:
      - when: spec.?suspend.orValue(false)
        verdict: suspended
        message: "'Its spec.suspend is true, so it takes no backups.'"
      - when: status.?error.orValue('') != ''
        cause: rejected
        message: status.error
      # The next run waits for a backup that is still under way.
      - when: has(status.nextScheduleTime) && timestamp(status.nextScheduleTime) + duration('1h') < now
        cause: overdue
        message: "'A backup was due at ' + status.nextScheduleTime + ', and has not been started.'"
        since: status.nextScheduleTime
      - when: >-
          events.exists(e, e.reason in ['BackupCreation', 'BackupAdoptionRefused', 'NoSchedule']
          && e.lastSeen > status.?lastScheduleTime.orValue(''))
        cause: backup-failed
        message: events.filter(e, e.reason in ['BackupCreation', 'BackupAdoptionRefused', 'NoSchedule'])[0].message
    partOf: { kind: Cluster, name: spec.cluster.name }

presets:
  - name: database
    title: PostgreSQL database (CloudNativePG)
    description: A PostgreSQL cluster with failover, one database and its owner.
    entityType: database
    maxNameLength: 50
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
        sets: [/spec/imageName]
        # Only the `system` images hold the Barman tools that backup needs.
        write: "'ghcr.io/cloudnative-pg/postgresql:' + value + '-system-trixie'"
        read: "[value.split('@')[0]].map(image, image.substring(image.lastIndexOf(':') + 1))[0].split('-')[0].split('.')[0]"
        guards:
          - on: change
            refuse: >-
              self != null && !(has(self.spec.imageName)
              && self.spec.imageName.matches('^ghcr[.]io/cloudnative-pg/postgresql:[0-9.]+-system-trixie$'))
            message: This cluster runs another image, and an upgrade must keep its operating system and extensions.
            remedy: Change the image by hand, in Git.
      instances:
        title: Instances
        promotion: grows
        description: One is the primary. The rest are replicas that can take over.
        required: true
        schema: { type: integer, minimum: 1, maximum: 50, default: 2 }
        sets: [/spec/instances]
      storageSize:
        title: Storage size
        role: storage-size
        required: true
        schema:
          {
            type: string,
            pattern: '^[1-9]\d*(\.\d+)?(Mi|Gi|Ti|M|G|T)$',
            patternHint: a size such as 10Gi,
            default: 10Gi,
          }
        sets: [/spec/storage/size]
        foundAt: [/spec/storage/pvcTemplate/resources/requests/storage]
      storageClass:
        title: Storage class
        role: storage-class
        schema:
          {
            type: string,
            maxLength: 253,
            pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$',
            patternHint: 'lower-case letters, digits, dots and hyphens',
          }
        sets: [/spec/storage/storageClass]
        foundAt: [/spec/storage/pvcTemplate/storageClassName]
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
      database:
        title: Database
        shown: true
        schema:
          &identifier {
            type: string,
            pattern: '^[a-z_][a-z0-9_]{0,62}$',
            patternHint: 'lower-case letters, digits and underscores',
            default: app,
          }
        sets: [/spec/bootstrap/initdb/database]
        foundAt: [/spec/bootstrap/recovery/database]
      owner:
        title: Owner
        shown: true
        description: The operator makes a Secret with this user's password.
        schema: *identifier
        sets: [/spec/bootstrap/initdb/owner]
        foundAt: [/spec/bootstrap/recovery/owner]
      # Built-in Barman support needs nothing else installed. It ends with
      # 1.31, whose recipe will need the Barman Cloud plugin.
      backup:
        title: Back up to S3
        shown: true
        description: Scheduled base backups and continuous WAL archiving, by Barman.
        schema: { type: boolean, default: false }
        defaultFrom: has(values.backupDestination)
        read: has(self.spec.backup) && has(self.spec.backup.barmanObjectStore)
        guards:
          - on: change
            refuse: value && self != null && (has(self.spec.plugins) || has(self.spec.backup) && has(self.spec.backup.volumeSnapshot))
            message: This cluster already has a plugin or volume snapshots, which may be its backup.
            remedy: Change its backup by hand, in Git.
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
        sets: [/spec/backup/barmanObjectStore/destinationPath]
      backupSchedule:
        title: Backup schedule
        description: A cron expression, in UTC.
        onlyIf: *backup
        required: true
        schema:
          {
            type: string,
            pattern: '^(?=[-\d*,/ ]+$)(?!\S*([6-9]\d|\d{3}))\S+ (?!\S*(2[4-9]|[3-9]\d|\d{3}))\S+ \S+ \S+ \S+$',
            patternHint: 'five cron fields in digits, such as 0 1 * * *',
            default: 0 1 * * *,
          }
        sets: [schedule#/spec/schedule]
        # The operator's cron starts with a field for seconds.
        write: "'0 ' + value"
        read: value.substring(value.indexOf(' ') + 1)
      backupRetention:
        title: Keep backups for
        promotion: grows
        onlyIf: *backup
        schema:
          {
            type: string,
            pattern: '^[1-9]\d{0,3}[dwm]$',
            patternHint: 'days, weeks or months, such as 30d',
            default: 30d,
          }
        sets: [/spec/backup/retentionPolicy]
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
        sets: [/spec/backup/barmanObjectStore/endpointURL]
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
        read: >-
          has(self.spec.managed) && has(self.spec.managed.services) && has(self.spec.managed.services.additional)
          && self.spec.managed.services.additional.exists(s, s.selectorType == 'rw' && has(s.serviceTemplate.spec)
          && has(s.serviceTemplate.spec.type) && s.serviceTemplate.spec.type == 'LoadBalancer')
          ? 'load-balancer' : 'internal'
        guards:
          - on: change
            refuse: >-
              self != null && has(self.spec.managed) && has(self.spec.managed.services) && has(self.spec.managed.services.additional)
              && self.spec.managed.services.additional.filter(s, s.selectorType == 'rw').size() > (value == 'internal' ? 1 : 0)
            message: This cluster has another extra Service for its primary.
            remedy: Change its Services by hand, in Git.
      allowedSourceRanges:
        title: Addresses to admit
        promotion: stays
        description: The IPv4 ranges that may reach the load balancer.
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
        sets:
          [
            '/spec/managed/services/additional/[selectorType=rw]/serviceTemplate/spec/loadBalancerSourceRanges',
          ]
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
        schema:
          {
            type: array,
            uniqueItems: true,
            default: [],
            items:
              {
                type: string,
                maxLength: 63,
                pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$',
                patternHint: 'lower-case letters, digits and hyphens',
              },
          }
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
          - /spec/backup/barmanObjectStore/s3Credentials/accessKeyId/name
          - /spec/backup/barmanObjectStore/s3Credentials/secretAccessKey/name
    manifests:
      - id: cluster
        object: { apiVersion: postgresql.cnpg.io/v1, kind: Cluster, spec: {} }
        parts:
          - at: /spec/backup/barmanObjectStore
            when: values.backup
            # Databases of one name on two clusters must not share an archive.
            from: >-
              {'serverName': cluster.name + '.' + workload['namespace'] + '.' + workload.name,
              'wal': {'compression': 'gzip'},
              's3Credentials': {
              'accessKeyId': {'key': 'AWS_ACCESS_KEY_ID'},
              'secretAccessKey': {'key': 'AWS_SECRET_ACCESS_KEY'}}}
          - at: /spec/managed/services/additional/[selectorType=rw]
            when: values.exposure == 'load-balancer'
            from: >-
              {'selectorType': 'rw', 'serviceTemplate': {
              'metadata': {'name': workload.name + '-external'}, 'spec': {'type': 'LoadBalancer'}}}
      - id: schedule
        when: values.backup
        anyName: true
        object:
          apiVersion: postgresql.cnpg.io/v1
          kind: ScheduledBackup
          spec: { immediate: true }
        parts:
          - { at: /spec/cluster/name, from: workload.name }
      - id: policy
        when: values.networkPolicy
        object:
          apiVersion: networking.k8s.io/v1
          kind: NetworkPolicy
          spec:
            policyTypes: [Ingress]
            ingress:
              - ports: [{ port: 5432 }]
              # Replication and the instances' status, for the members and the operator.
              - ports: [{ port: 5432 }, { port: 8000 }]
                from:
                  - podSelector: { matchLabels: {} }
                  - namespaceSelector: {}
                    podSelector:
                      matchLabels: { app.kubernetes.io/name: cloudnative-pg }
        parts:
          - {
              at: /spec/podSelector/matchLabels/cnpg.io~1cluster,
              from: workload.name,
            }
          - {
              at: /spec/ingress/1/from/0/podSelector/matchLabels/cnpg.io~1cluster,
              from: workload.name,
            }
    restore:
      inherits: [version, storageSize, database, owner]
      variables:
        folder: values.restoreArchive.find('.*[^/]')
      fields:
        restoreArchive:
          title: Archive to restore
          description: The folder that holds `base` and `wals`. Set the PostgreSQL version, database and owner to those of the backup.
          onlyIf: &archive { restore: [archive] }
          required: true
          schema:
            type: string
            pattern: '^s3://[a-z0-9][-.a-z0-9]+[a-z0-9](/[-\w][-\w.]*)+/?$'
            patternHint: an address such as s3://acme-backups/postgres/dev.shop.orders-db
        restoreEndpoint:
          title: Endpoint of the archive
          description: Only for an S3-compatible store other than Amazon's.
          onlyIf: *archive
          schema:
            type: string
            pattern: '^https?://[-\w.]+(:\d+)?/?$'
            patternHint: an address such as https://s3.acme.com
          sets: [/spec/externalClusters/0/barmanObjectStore/endpointURL]
      secrets:
        - name: restore
          title: Credentials of the archive
          onlyIf: *archive
          keys:
            - { name: AWS_ACCESS_KEY_ID, title: Access key id }
            - { name: AWS_SECRET_ACCESS_KEY, title: Secret access key }
          sets:
            - /spec/externalClusters/0/barmanObjectStore/s3Credentials/accessKeyId/name
            - /spec/externalClusters/0/barmanObjectStore/s3Credentials/secretAccessKey/name
      sets:
        database: [/spec/bootstrap/recovery/database]
        owner: [/spec/bootstrap/recovery/owner]
      parts:
        - { at: /spec/bootstrap/recovery/source, value: origin }
        - at: /spec/bootstrap/recovery/recoveryTarget/targetTime
          when: has(values.restoreTime)
          from: values.restoreTime.replace(' ', 'T')
        - at: /spec/externalClusters
          when: source == null
          from: >-
            [{'name': 'origin', 'barmanObjectStore': {
            'destinationPath': variables.folder.substring(0, variables.folder.lastIndexOf('/')),
            'serverName': variables.folder.find('[^/]+$'),
            's3Credentials': {
            'accessKeyId': {'key': 'AWS_ACCESS_KEY_ID'},
            'secretAccessKey': {'key': 'AWS_SECRET_ACCESS_KEY'}}}}]
        - at: /spec/externalClusters
          when: source != null && has(source.object.spec.?backup.barmanObjectStore)
          from: "[{'name': 'origin', 'barmanObjectStore': source.object.spec.backup.barmanObjectStore}]"
        - at: /spec/externalClusters/0/barmanObjectStore/serverName
          when: source != null && has(source.object.spec.?backup.barmanObjectStore)
          from: source.object.spec.backup.barmanObjectStore.?serverName.orValue(source.object.metadata.name)
        - at: /spec/externalClusters
          when: source != null && !has(source.object.spec.?backup.barmanObjectStore)
          from: >-
            source.object.spec.plugins.filter(p, p.?enabled.orValue(true) && has(p.?parameters.barmanObjectName))
            .map(p, {'name': 'origin', 'plugin': {'name': p.name, 'parameters': {
            'barmanObjectName': p.parameters.barmanObjectName,
            'serverName': p.parameters.?serverName.orValue(source.object.metadata.name)}}})
      guards:
        - refuse: source.values.?version.orValue(values.version) != values.version
          message: It runs another major version, and only the same one can read its backup.
          remedy: Leave the version out, and upgrade after the restore.
        - severity: warning
          refuse: "!source.object.spec.?imageName.orValue('').matches('^ghcr[.]io/cloudnative-pg/postgresql:.*-trixie')"
          message: It runs another image than the new database will, or Git does not show which.
          remedy: Check that the major version, the extensions and the collations agree.
        - severity: warning
          refuse: >-
            isQuantity(source.values.?storageSize.orValue(''))
            && quantity(values.storageSize).isLessThan(quantity(source.values.storageSize))
          message: Its volume is larger than the new one, so its data may not fit.
          remedy: Leave the storage size out, to get the same.

# Upstream recommends each minor version in turn.
upgrades:
  skippedMinor: warning

# The validations follow the operator's webhooks, in internal/webhook/v1.
rules:
  - kinds: [Cluster]
    volumes:
      - size:
          - /spec/storage/size
          - /spec/storage/pvcTemplate/resources/requests/storage
        class:
          - /spec/storage/storageClass
          - /spec/storage/pvcTemplate/storageClassName
        claims: object.metadata.name + '-[0-9]+'
        validated: true
      - size:
          - /spec/walStorage/size
          - /spec/walStorage/pvcTemplate/resources/requests/storage
        class:
          - /spec/walStorage/storageClass
          - /spec/walStorage/pvcTemplate/storageClassName
        claims: object.metadata.name + '-[0-9]+-wal'
        validated: true
      - size:
          - /spec/tablespaces/*/storage/size
          - /spec/tablespaces/*/storage/pvcTemplate/resources/requests/storage
        class:
          - /spec/tablespaces/*/storage/storageClass
          - /spec/tablespaces/*/storage/pvcTemplate/storageClassName
        validated: true
    serviceName:
      maxLength: 50
    variables:
      parameters: object.spec.?postgresql.parameters.orValue({})
      instances: object.spec.?instances.orValue(1)
      major: >-
        has(object.spec.imageCatalogRef) ? object.spec.imageCatalogRef.major :
        [object.spec.imageName.split('@')[0].find(':[0-9]+[^:/]*$').find('[0-9]+')].filter(digits,
        digits != '').map(digits, int(digits))[0]
      oldMajor: >-
        has(oldObject.spec.imageCatalogRef) ? oldObject.spec.imageCatalogRef.major :
        [oldObject.spec.imageName.split('@')[0].find(':[0-9]+[^:/]*$').find('[0-9]+')].filter(digits,
        digits != '').map(digits, int(digits))[0]
      oldBootstrap: oldObject.spec.?bootstrap.initdb.or(oldObject.spec.?bootstrap.recovery).orValue({})
      externals: object.spec.?externalClusters.orValue([]).map(each, each.name)
      isReplica: >-
        has(object.spec.replica) &&
        object.spec.replica.?enabled.orValue(object.spec.replica.?primary.orValue('') !=
        object.spec.replica.?self.orValue(object.metadata.name))
      archiveMode: >-
        object.metadata.?annotations['cnpg.io/skipWalArchiving'].orValue('') == 'enabled' ? 'off' :
        variables.isReplica ? 'always' : 'on'
      pinned: >-
        {'log_destination': 'csvlog', 'log_directory':
        '/controller/log', 'log_filename': 'postgres', 'log_rotation_age': '0', 'log_rotation_size':
        '0', 'log_truncate_on_rotation': 'false', 'logging_collector': 'on',
        'shared_preload_libraries': ''}
      sizePattern: "'^([0-9]+( *B)?|[0-9]+([.][0-9]+)? *[kKMGTPE]B)$'"
      sharedBuffers: >-
        [variables.parameters.shared_buffers].filter(v, v.matches(variables.sizePattern)).map(v,
        quantity(v.matches('^[0-9]+$') ? v + 'Mi' : v.replace(' ', '').replace('kB',
        'KB').replace('B', v.matches('[0-9 ]B$') ? '' : 'i')))[0]
      minWal: >-
        [variables.parameters.?min_wal_size.orValue('80MB')].filter(v,
        v.matches(variables.sizePattern)).map(v, quantity(v.matches('^[0-9]+$') ? v + 'Mi' :
        v.replace(' ', '').replace('kB', 'KB').replace('B', v.matches('[0-9 ]B$') ? '' : 'i')))[0]
      maxWal: >-
        [variables.parameters.?max_wal_size.orValue('1GB')].filter(v,
        v.matches(variables.sizePattern)).map(v, quantity(v.matches('^[0-9]+$') ? v + 'Mi' :
        v.replace(' ', '').replace('kB', 'KB').replace('B', v.matches('[0-9 ]B$') ? '' : 'i')))[0]
      namedStandbys: >-
        (object.spec.?postgresql.synchronous.standbyNamesPre.orValue([]) +
        object.spec.?postgresql.synchronous.standbyNamesPost.orValue([])).size()
      failoverSlots: variables.parameters.exists(name, name.startsWith('pg_failover_slots.'))
      feedback: >-
        variables.parameters.?hot_standby_feedback.orValue('off').matches('(?i)^(on|t|tr|tru|true|y|ye|yes|1)$')
      archivers: >-
        object.spec.?plugins.orValue([]).filter(p, p.?enabled.orValue(true) &&
        p.?isWALArchiver.orValue(false))
      archive: >-
        has(object.spec.backup.barmanObjectStore) ?
        object.spec.backup.barmanObjectStore.destinationPath.find('.*[^/]') + '/' +
        object.spec.backup.barmanObjectStore.?serverName.orValue(object.metadata.name) : null
    validations:
      - at: /spec/imageName
        refuse: "!value.split('@')[0].matches(':[0-9][^:/]*$')"
        message: The image {{ value }} has no tag that starts with a PostgreSQL version, so the operator cannot detect upgrades.
        remedy: Use a tag such as `17.5`.
      - at: [/spec/imageName, /spec/imageCatalogRef/major]
        refuse: variables.major < 13
        message: The operator does not run PostgreSQL {{ variables.major }}.
        remedy: Use 13 or later.
      - at: /spec/imagePullPolicy
        refuse: "!(value in ['', 'Always', 'Never', 'IfNotPresent'])"
        message: '{{ value }} is no pull policy.'
        remedy: Use `Always`, `Never` or `IfNotPresent`.
      - at: /spec/resources/requests/memory
        refuse: >-
          sign(quantity(string(value))) > 0 &&
          variables.sharedBuffers.isGreaterThan(quantity(string(value))) && ![parent,
          object.spec.resources.?limits.orValue({})].exists(all, all.exists(name,
          name.startsWith('hugepages-') &&
          !variables.sharedBuffers.isGreaterThan(quantity(string(all[name])))))
        message: Its memory, {{ value }}, is below its `shared_buffers`, {{ variables.parameters.shared_buffers }}.
        remedy: Give it more memory, or lower `shared_buffers`.
      - at: /spec/resources/requests/*
        refuse: >-
          key.startsWith('hugepages-') && quantity(string(value)) !=
          quantity(string(object.spec.resources.limits[key]))
        message: The request for {{ key }} differs from its limit.
        remedy: Make them equal.
      - at: /spec/resources/requests|limits/*
        refuse: >-
          key.startsWith('hugepages-') && !object.spec.resources.exists(side, side != 'claims' &&
          ['cpu', 'memory'].exists(name, name in object.spec.resources[side]))
        message: Huge pages need a CPU or memory amount beside them.
        remedy: Add one.
      - at: /spec/instances
        refuse: object.spec.postgresql.synchronous.number >= value + variables.namedStandbys
        message: Commits wait for {{ object.spec.postgresql.synchronous.number }} synchronous replicas, which {{ value }} instances cannot give.
        remedy: Have more instances than synchronous replicas.
      - at: /spec/instances
        refuse: object.spec.maxSyncReplicas >= value
        message: >-
          `maxSyncReplicas` is {{ object.spec.maxSyncReplicas }}, which must be below the {{ value }}
          instances.
        remedy: Lower it, or have more instances.
      - at: /spec/instances
        refuse: value == 1 && object.spec.primaryUpdateStrategy == 'supervised'
        message: A supervised update needs a replica to switch to.
        remedy: Have two instances, or use `unsupervised`.
      - at: /spec/instances
        refuse: >-
          value > 1 &&
          variables.parameters.wal_log_hints.matches('(?i)^(of|off|f|fa|fal|fals|false|n|no|0)$')
        message: Replicas need `wal_log_hints`, which is off.
        remedy: Switch it on, or have one instance.
      - at: /spec/minSyncReplicas
        refuse: value > parent.?maxSyncReplicas.orValue(0)
        message: '`minSyncReplicas` is above `maxSyncReplicas`.'
        remedy: Lower it, or raise `maxSyncReplicas`.
      - at: /spec/minSyncReplicas|maxSyncReplicas
        refuse: value > 0 && has(object.spec.postgresql.synchronous)
        message: '{{ key }} cannot be combined with `postgresql.synchronous`.'
        remedy: Keep only one of them.
      - at: /spec/postgresql/synchronous/failoverQuorum
        refuse: value && parent.number <= variables.namedStandbys
        message: A failover quorum needs more synchronous replicas than named standbys.
        remedy: Raise `number`, or name fewer standbys.
      - at: /spec/postgresql/syncReplicaElectionConstraint
        refuse: value.enabled && value.?nodeLabelsAntiAffinity.orValue([]).size() == 0
        message: The election constraint has no labels to compare.
        remedy: List them in `nodeLabelsAntiAffinity`.
      - at: /spec/postgresql/parameters/*
        refuse: "!key.matches('^[A-Za-z_][A-Za-z0-9_$]*([.][A-Za-z_][A-Za-z0-9_$]*)?$')"
        message: '{{ key }} cannot be the name of a PostgreSQL parameter.'
        remedy: Use letters, digits and underscores, with at most one dot.
      - at: /spec/postgresql/parameters/*
        refuse: >-
          key in ['allow_system_table_mods', 'archive_cleanup_command', 'archive_command', 'bonjour',
          'bonjour_name', 'cluster_name', 'config_file', 'data_directory', 'data_sync_retry',
          'event_source', 'external_pid_file', 'hba_file', 'hot_standby', 'ident_file',
          'jit_provider', 'listen_addresses', 'log_file_mode', 'pg_failover_slots.primary_dsn',
          'pg_failover_slots.standby_slot_names', 'port', 'primary_conninfo', 'primary_slot_name',
          'promote_trigger_file', 'recovery_end_command', 'recovery_min_apply_delay',
          'recovery_target', 'recovery_target_action', 'recovery_target_inclusive',
          'recovery_target_lsn', 'recovery_target_name', 'recovery_target_time',
          'recovery_target_timeline', 'recovery_target_xid', 'restart_after_crash', 'restore_command',
          'ssl', 'ssl_ca_file', 'ssl_cert_file', 'ssl_crl_file', 'ssl_dh_params_file', 'ssl_key_file',
          'ssl_passphrase_command', 'ssl_passphrase_command_supports_reload',
          'ssl_prefer_server_ciphers', 'stats_temp_directory', 'synchronized_standby_slots',
          'synchronous_standby_names', 'syslog_facility', 'syslog_ident', 'syslog_sequence_numbers',
          'syslog_split_messages', 'temp_tablespaces', 'unix_socket_directories', 'unix_socket_group',
          'unix_socket_permissions'] || value != variables.pinned[key]
        message: The operator sets {{ key }} itself.
        remedy: Leave the parameter out.
      - at: /spec/postgresql/parameters/shared_buffers|min_wal_size|max_wal_size
        refuse: value != '' && !value.matches(variables.sizePattern)
        message: '{{ key }} is {{ value }}, which is no size to PostgreSQL.'
        remedy: Write it as in `512MB` or `1GB`.
      - at: /spec/postgresql/parameters/min_wal_size|max_wal_size
        refuse: sign(variables.maxWal) > 0 && !variables.minWal.isLessThan(variables.maxWal)
        message: '`min_wal_size` (80MB by default) must be below `max_wal_size` (1GB by default).'
        remedy: Change one of them.
      - at: /spec/postgresql/parameters/min_wal_size|max_wal_size
        refuse: >-
          !(key == 'min_wal_size' ? variables.minWal :
          variables.maxWal).isLessThan(quantity(object.spec.walStorage.size))
        message: >-
          {{ key }} is {{ value }}, which would fill the WAL volume of {{ object.spec.walStorage.size
          }}.
        remedy: Lower it, or grow the volume.
      - at: /spec/postgresql/parameters/wal_log_hints|hot_standby_feedback|sync_replication_slots
        refuse: >-
          !value.matches('(?i)^(on|t|tr|tru|true|y|ye|yes|1)$') &&
          !value.matches('(?i)^(of|off|f|fa|fal|fals|false|n|no|0)$')
        message: '{{ key }} is {{ value }}, which is no boolean.'
        remedy: Use `on` or `off`.
      - at: /spec/postgresql/parameters/wal_level
        refuse: "!(value in ['logical', 'replica', 'minimal'])"
        message: '{{ value }} is no `wal_level`.'
        remedy: Use `logical`, `replica` or `minimal`.
      - at: /spec/postgresql/parameters/wal_level
        refuse: >-
          value == 'minimal' && (variables.instances > 1 || variables.archiveMode != 'off' ||
          variables.isReplica || variables.parameters.?max_wal_senders.orValue('') != '0' || oldObject
          != null && previous != value)
        message: >-
          `wal_level` can be `minimal` only on a new, single instance that archives nothing and has
          `max_wal_senders` at 0.
        remedy: Use `replica` or `logical`.
      - at: /spec/postgresql/parameters
        refuse: >-
          variables.failoverSlots && (!variables.feedback ||
          !object.spec.?replicationSlots.highAvailability.enabled.orValue(true))
        message: '`pg_failover_slots` needs `hot_standby_feedback` and highly available replication slots.'
        remedy: Switch both on.
      - at: /spec/replicationSlots/highAvailability/synchronizeLogicalDecoding
        refuse: >-
          value && !variables.failoverSlots && (variables.major < 17 || !variables.feedback ||
          !variables.parameters.?sync_replication_slots.orValue('off').matches('(?i)^(on|t|tr|tru|true|y|ye|yes|1)$'))
        message: Logical slots are synchronised by `pg_failover_slots`, or from PostgreSQL 17 by `sync_replication_slots` with `hot_standby_feedback`.
        remedy: Set the parameters for one of the two.
      - at: /spec/replicationSlots/synchronizeReplicas/excludePatterns/*
        refuse: '!isRegex(value)'
        message: '{{ value }} is no regular expression.'
        remedy: Correct it.
      - at: /spec/postgresql/ldap
        refuse: value.?server.orValue('') == '' || has(value.bindAsAuth) && has(value.bindSearchAuth)
        message: LDAP needs a `server`, and only one way to bind.
        remedy: Name the server, and keep `bindAsAuth` or `bindSearchAuth`.
      - at: /spec/postgresql/extensions
        refuse: value.map(each, each.name.replace('_', '-')).distinct().size() < value.size()
        message: Two extensions have the same name.
        remedy: List each once.
      - at: /spec/postgresql/extensions/*
        refuse: "!has(object.spec.imageCatalogRef) && value.?image.reference.orValue('') == ''"
        message: The extension {{ value.name }} has no image.
        remedy: Set `image.reference`, or use an image catalog.
      - at: [/spec/env/*/name, /spec/postgresql/extensions/*/env/*/name]
        refuse: value.matches('(?i)^(PG.*|CNPG_.*|POD_NAME|NAMESPACE|CLUSTER_NAME)$')
        message: The operator reserves the variable {{ value }}.
        remedy: Leave it out.
      - at: /spec
        refuse: '!has(value.storage)'
        message: It has no storage.
        remedy: Set `storage.size`.
      - at: [/spec/storage|walStorage, /spec/tablespaces/*/storage]
        refuse: >-
          value.?size.orValue('') == '' ? !has(value.?pvcTemplate.resources.requests.storage) :
          !isQuantity(value.size)
        message: '{{ key }} has no valid size.'
        remedy: Give a `size` such as `10Gi`.
      - at: /spec/ephemeralVolumeSource
        refuse: has(parent.ephemeralVolumesSizeLimit.temporaryData)
        message: '`ephemeralVolumeSource` cannot be combined with a `temporaryData` limit.'
        remedy: Keep only one of them.
      - at: /spec/tablespaces
        refuse: value.map(each, each.name.lowerAscii().replace('$', '_')).distinct().size() < value.size()
        message: Two tablespaces have the same name.
        remedy: List each once.
      - at: /spec/tablespaces/*/name
        refuse: value.startsWith('pg_') || !value.matches('^[A-Za-z_][A-Za-z0-9_$]{0,62}$')
        message: '{{ value }} cannot name a tablespace.'
        remedy: Use letters, digits and underscores, and do not start with `pg_`.
      - at: /spec/backup/volumeSnapshot/tablespaceClassName/*
        refuse: '!object.spec.?tablespaces.orValue([]).exists(each, each.name == key)'
        message: There is no tablespace {{ key }}.
        remedy: Name one from `tablespaces`.
      - at: /spec/bootstrap
        refuse: "['initdb', 'recovery', 'pg_basebackup'].filter(k, k in value).size() > 1"
        message: It has more than one way to bootstrap.
        remedy: Keep one of `initdb`, `recovery` and `pg_basebackup`.
      - at: /spec/bootstrap/initdb/walSegmentSize
        refuse: '!(value in [0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024])'
        message: The WAL segment size, {{ value }}, is no power of two.
        remedy: Use one such as 16 or 32.
      - at: /spec/bootstrap/initdb/postInitApplicationSQLRefs/*/*
        refuse: value.name == '' || value.key == ''
        message: A reference to SQL lacks its name or its key.
        remedy: Give both.
      - at: /spec/bootstrap/initdb/import
        refuse: >-
          value.type == 'microservice' && (value.databases.size() != 1 ||
          value.databases[0].contains('*') || value.?roles.orValue([]).size() > 0)
        message: A `microservice` import takes one named database, and no roles.
        remedy: Name one database, or use `monolith`.
      - at: /spec/bootstrap/initdb/import
        refuse: >-
          value.type == 'monolith' && (value.databases.size() == 0 ||
          value.?postImportApplicationSQL.orValue([]).size() > 0 || [value.databases,
          value.?roles.orValue([])].exists(names, names.size() > 1 && '*' in names))
        message: A `monolith` import takes either names or `*`, and no `postImportApplicationSQL`.
        remedy: Correct the import.
      - at:
          - /spec/bootstrap/recovery|pg_basebackup/source
          - /spec/replica/source|self|primary
        refuse: value != '' && !(value in variables.externals)
        message: There is no external cluster {{ value }}.
        remedy: Add it to `externalClusters`.
      - at: /spec/bootstrap/recovery/volumeSnapshots
        refuse: >-
          has(parent.backup) || has(parent.?recoveryTarget.backupID) || has(value.walStorage) &&
          !has(object.spec.walStorage)
        message: Recovery from snapshots takes no `backup` or `backupID`, and a WAL snapshot needs `walStorage`.
        remedy: Correct the recovery.
      - at: /spec/bootstrap/recovery/volumeSnapshots/storage|walStorage
        refuse: >-
          !(value.?apiGroup.orValue('') + '/' + value.kind in
          ['snapshot.storage.k8s.io/VolumeSnapshot', '/PersistentVolumeClaim'])
        message: Only a VolumeSnapshot or a PersistentVolumeClaim can be recovered from.
        remedy: Correct its `kind` and `apiGroup`.
      - at: /spec/bootstrap/recovery/recoveryTarget
        refuse: >-
          ['targetImmediate', 'targetLSN', 'targetName', 'targetXID', 'targetTime'].filter(k, k in
          value).size() > 1
        message: It has more than one recovery target.
        remedy: Keep one.
      - at: /spec/bootstrap/recovery/recoveryTarget/targetName|targetXID|targetImmediate
        refuse: '!has(parent.backupID) && !has(object.spec.bootstrap.recovery.volumeSnapshots)'
        message: '{{ key }} does not tell which backup to start from.'
        remedy: Set `backupID`.
      - at: /spec/bootstrap/recovery/recoveryTarget/*
        refuse: >-
          !value.matches({'targetTime': '^[0-9]{4}-[0-9]{2}-[0-9]{2}[ T][0-9]{1,2}:[0-9]{2}:[0-9]{2}',
          'targetLSN': '^[0-9A-Fa-f]+/[0-9A-Fa-f]+$', 'targetXID': '^[0-9]{1,10}$', 'targetTLI':
          '^(latest|0*[1-9][0-9]*)$', 'targetName': '^[^[:cntrl:]]{0,63}$'}[key])
        message: '{{ value }} is no valid {{ key }}.'
        remedy: Write it as PostgreSQL's recovery settings do.
      - at: /spec/externalClusters
        refuse: value.map(each, each.name).distinct().size() < value.size()
        message: Two external clusters have the same name.
        remedy: List each once.
      - at: /spec/externalClusters/*
        refuse: "['connectionParameters', 'barmanObjectStore', 'plugin'].filter(k, k in value).size() == 0"
        message: The external cluster {{ value.name }} does not say where it is.
        remedy: Give it `connectionParameters`, `barmanObjectStore` or `plugin`.
      - at: /spec/replica
        refuse: has(value.enabled) && has(value.primary)
        message: '`replica.enabled` cannot be combined with `replica.primary`.'
        remedy: Keep only one of them.
      - at: /spec/replica
        refuse: >-
          variables.isReplica && oldObject == null && !has(object.spec.?bootstrap.recovery) &&
          !has(object.spec.?bootstrap.pg_basebackup)
        message: A replica cluster starts as a copy of its source.
        remedy: Bootstrap it by `recovery` or `pg_basebackup`.
      - at: /spec/replica/promotionToken
        refuse: variables.isReplica || has(parent.minApplyDelay)
        message: A promotion token is only for a primary cluster with no `minApplyDelay`.
        remedy: Leave the token out.
      - at: /spec/backup/barmanObjectStore
        refuse: "['s3Credentials', 'azureCredentials', 'googleCredentials'].filter(k, k in value).size() != 1"
        message: Its object store needs exactly one kind of credentials.
        remedy: Give `s3Credentials`, `azureCredentials` or `googleCredentials`.
      - at: /spec/backup/barmanObjectStore/s3Credentials
        refuse: >-
          has(value.accessKeyId) != has(value.secretAccessKey) || has(value.accessKeyId) ==
          value.?inheritFromIAMRole.orValue(false)
        message: S3 takes either both keys or `inheritFromIAMRole`.
        remedy: Give one of the two.
      - at: /spec/backup/barmanObjectStore/googleCredentials
        refuse: >-
          has(value.applicationCredentials) == value.?gkeEnvironment.orValue(false)
        message: Google Cloud takes either `applicationCredentials` or `gkeEnvironment`.
        remedy: Give one of the two.
      - at: /spec/backup/barmanObjectStore/azureCredentials
        refuse: >-
          [['storageKey', 'storageSasToken'].filter(k, k in value).size()
          + ['inheritFromAzureAD', 'useDefaultAzureCredentials'].filter(k, k in value && value[k]).size()].exists(ways,
          has(value.connectionString) ? has(value.storageAccount) || has(value.storageKey) || has(value.storageSasToken) : ways != 1)
        message: Azure takes a connection string alone, or exactly one other way to sign in.
        remedy: Correct the credentials.
      - at: [/spec/replica/minApplyDelay, /spec/monitoring/metricsQueriesTTL]
        refuse: >-
          !value.matches('^[-+]?(0|([0-9.]+(ns|us|µs|ms|s|m|h))+)$')
        message: The operator cannot read the duration {{ value }}.
        remedy: Write it as in `30s` or `8h`.
      - at: /spec/podSelectorRefs/*/selector/matchExpressions/*
        refuse: >-
          !(value.operator in (value.?values.orValue([]).size() > 0 ? ['In', 'NotIn'] : ['Exists', 'DoesNotExist']))
        message: The selector on {{ value.key }} is not valid.
        remedy: Give `In` and `NotIn` values, and `Exists` and `DoesNotExist` none.
      - at: /spec/plugins
        refuse: 'variables.archivers.size() + (has(object.spec.?backup.barmanObjectStore) ? 1 : 0) > 1'
        message: It has more than one WAL archiver.
        remedy: Keep one plugin, or `barmanObjectStore`.
      - at: /spec/certificates/serverTLSSecret
        refuse: '!has(parent.serverCASecret) || parent.?serverAltDNSNames.orValue([]).size() > 0'
        message: A server certificate of your own needs `serverCASecret`, and takes no `serverAltDNSNames`.
        remedy: Correct the certificates.
      - at: /spec/certificates/replicationTLSSecret
        refuse: '!has(parent.clientCASecret)'
        message: A replication certificate of your own needs its CA.
        remedy: Set `clientCASecret`.
      - at: /spec/superuserSecret/name
        refuse: value == ''
        message: The superuser's Secret has no name.
        remedy: Name it, or leave `superuserSecret` out.
      - at: /spec/serviceAccountName
        refuse: has(parent.serviceAccountTemplate)
        message: '`serviceAccountName` cannot be combined with `serviceAccountTemplate`.'
        remedy: Keep only one of them.
      - at: /spec/affinity/podAntiAffinityType
        refuse: "!(value in ['', 'preferred', 'required'])"
        message: '{{ value }} is no type of anti-affinity.'
        remedy: Use `preferred` or `required`.
      - at: /spec/affinity/tolerations/*
        refuse: >-
          (value.?operator.orValue('') == 'Exists' ? value.?value.orValue('') != '' :
          !(value.?operator.orValue('') in ['', 'Equal']) || value.?key.orValue('') == '' ||
          !value.?value.orValue('').matches('^([A-Za-z0-9]([-\\w.]{0,61}[A-Za-z0-9])?)?$')) ||
          !(value.?effect.orValue('') in (has(value.tolerationSeconds) ? ['NoExecute'] : ['',
          'NoSchedule', 'PreferNoSchedule', 'NoExecute']))
        message: Kubernetes would refuse the toleration {{ value }}.
        remedy: '`Equal` needs a key, `Exists` takes no value, and `tolerationSeconds` needs `NoExecute`.'
      - at: /spec/managed/roles
        refuse: value.map(each, each.name).distinct().size() < value.size()
        message: Two roles have the same name.
        remedy: List each once.
      - at: /spec/managed/roles/*/name
        refuse: value.matches('^(postgres|streaming_replica|(cn)?pg_.*)$')
        message: The role {{ value }} is reserved.
        remedy: Choose another name.
      - at: /spec/managed/roles/*/connectionLimit
        refuse: value < -1
        message: The connection limit is {{ value }}.
        remedy: Use -1 for no limit.
      - at: /spec/managed/roles/*/disablePassword
        refuse: value && has(parent.passwordSecret)
        message: The role {{ parent.name }} both sets and disables a password.
        remedy: Keep only one of them.
      - at: /spec/managed/services/disabledDefaultServices
        refuse: "'rw' in value"
        message: The `rw` Service cannot be disabled.
        remedy: Take it out of the list.
      - at: /spec/managed/services/additional
        refuse: value.map(each, each.serviceTemplate.metadata.name).distinct().size() < value.size()
        message: Two Services have the same name.
        remedy: Give each its own.
      - at: /spec/managed/services/additional/*/serviceTemplate
        refuse: >-
          value.?metadata.name.orValue('') in [''] + ['-rw', '-ro', '-r', '-any'].map(end,
          object.metadata.name + end) || value.?spec.selector.orValue({}).size() > 0
        message: An extra Service needs a name that the operator does not use, and takes no selector.
        remedy: Correct its template.
      - at: /spec/primaryLease
        refuse: >-
          [value.?renewDeadlineSeconds.orValue(10)].exists(renew,
          value.?leaseDurationSeconds.orValue(15) <= renew || 5 * renew <= 6 *
          value.?retryPeriodSeconds.orValue(2))
        message: The lease must outlast its renewal deadline, and that must outlast 1.2 retry periods.
        remedy: Correct the three times.
      - at: /spec/postgresql/pg_hba/*
        refuse: >-
          value.findAll('[$][{]podselector:[^}]*').exists(use,
          !object.spec.?podSelectorRefs.orValue([]).exists(each, use.endsWith(':' + each.name)))
        message: A `pg_hba` line names a pod selector that is not defined.
        remedy: Add it to `podSelectorRefs`.
      - at: /metadata/annotations/cnpg.io~1hibernation
        refuse: "!(value in ['on', 'off'])"
        message: Hibernation is {{ value }}.
        remedy: Use `on` or `off`, in quotes.
      - at: /spec/imageName
        on: change
        refuse: >-
          object.spec.primaryUpdateMethod == 'switchover' && variables.parameters !=
          oldObject.spec.?postgresql.parameters.orValue({})
        message: With `switchover`, the image and the parameters cannot change together.
        remedy: Change them in two pull requests.
      - at: /spec/postgresUID|postgresGID
        on: change
        refuse: '(value == null ? 26 : value) != (previous == null ? 26 : previous)'
        message: '{{ key }} cannot change once the cluster exists.'
        remedy: Leave it {{ previous }}.
      - at: [/spec/walStorage, /spec/tablespaces/*]
        on: change
        refuse: value == null
        message: A WAL volume or a tablespace cannot be taken away once it exists.
        remedy: Keep it.
      - at: /spec/replicationSlots/highAvailability/slotPrefix
        on: change
        refuse: >-
          previousParent.?enabled.orValue(true) && (value == null ? '_cnpg_' : value) != (previous ==
          null ? '_cnpg_' : previous)
        message: The slots' prefix cannot change while they are in use.
        remedy: Switch `highAvailability` off first.
      - at: [/spec/imageName, /spec/imageCatalogRef/major]
        on: change
        refuse: variables.major < live.?status.pgDataImageInfo.majorVersion.orValue(variables.oldMajor)
        message: PostgreSQL cannot go back to {{ variables.major }}. An older PostgreSQL cannot read a newer one's files.
        remedy: Keep the version, or go higher.
      - at: [/spec/imageName, /spec/imageCatalogRef/major]
        on: change
        refuse: variables.major > variables.oldMajor && variables.major < 16
        message: The operator upgrades only to PostgreSQL 16 or later.
        remedy: Choose a later version.
    guards:
      - at: /spec/managed/roles/*
        on: change
        severity: warning
        refuse: value == null && previous.?ensure.orValue('present') != 'absent'
        message: The role {{ previous.name }} stays in PostgreSQL, with its password and all that it owns.
        remedy: To drop it, keep it in the list and set its `ensure` to `absent`.
      - at: /spec/managed/roles/*/ensure
        on: change
        severity: warning
        refuse: value == 'absent'
        message: The operator drops the role {{ parent.name }}, but none of its data. That fails while the role owns anything.
        remedy: First hand what it owns to another role, with `REASSIGN OWNED`.
      - at: [/spec/imageName, /spec/imageCatalogRef/major]
        on: change
        severity: warning
        refuse: variables.major > variables.oldMajor
        message: The database is down while its major version changes.
        remedy: Merge this in a maintenance window, after a backup.
      - at: [/spec/imageName, /spec/imageCatalogRef/major]
        on: change
        severity: warning
        refuse: >-
          variables.major > variables.oldMajor && (variables.archive != null ||
          variables.archivers.size() > 0) && [object, oldObject].map(o,
          [o.spec.?backup.barmanObjectStore.serverName.orValue(''),
          o.spec.?backup.barmanObjectStore.destinationPath.orValue(''),
          o.spec.?plugins.orValue([])]).distinct().size() == 1
        message: The timeline restarts at 1, so new WAL can overwrite old in the same archive, and no earlier backup reaches past the upgrade.
        remedy: Give the archive a new `serverName` in this change, and take a new base backup right after it.
      - at: /spec/imageName
        on: change
        severity: warning
        refuse: >-
          [value, previous].map(image, image.find('bullseye|bookworm|trixie')).filter(system, system
          != '').distinct().size() == 2
        message: The image moves to another operating system, whose collations may corrupt indexes.
        remedy: Keep the image's system, or reindex after the change.
      - at: /spec/bootstrap/initdb|recovery/database|owner
        on: change
        # An owner's default is the database, whose own is `app`. A backup may hold any names.
        refuse: >-
          value != null && (key in variables.oldBootstrap ? value != variables.oldBootstrap[key] :
          !has(oldObject.spec.?bootstrap.recovery) &&
          value != variables.oldBootstrap.?database.orValue('app'))
        message: '{{ key }} cannot become {{ value }}. The operator creates it only when it makes the cluster.'
        remedy: Leave it as it was.
      - at: /spec/backup/barmanObjectStore
        on: change
        severity: warning
        field: backup
        refuse: value == null && variables.archivers.size() == 0
        message: WAL is no longer archived, so nothing after this change can be restored.
        remedy: Make sure that it has another backup.
      - at: /spec/backup/barmanObjectStore/destinationPath
        unique: variables.archive
        message: The Cluster {{ other.metadata.name }} in {{ other.metadata['namespace'] }} already archives to {{ variables.archive }}, and the operator writes only to an empty archive.
        remedy: Choose another destination or `serverName`.
      - at: /spec/managed/services/additional/*/serviceTemplate/spec/type
        severity: warning
        field: networkPolicy
        refuse: >-
          value == 'LoadBalancer' && neighbours.NetworkPolicy.exists(p,
          p.spec.?podSelector.matchLabels['cnpg.io/cluster'].orValue('') == object.metadata.name)
        message: A load balancer may replace a client's address with a node's, which the network policy would refuse.
        remedy: Add the nodes' range to the addresses to admit, if yours does.

  - kinds: [ScheduledBackup, Backup.postgresql.cnpg.io]
    validations:
      - at: /spec/schedule
        refuse: >-
          value.startsWith('@') ?
          !value.matches('^@(yearly|annually|monthly|weekly|daily|midnight|hourly|every .+)$') :
          !(value.findAll('[^ ]+').size() in [5, 6]) || lists.range(value.findAll('[^
          ]+').size()).exists(i, value.findAll('[^ ]+')[i].split(',').exists(part,
          !part.matches('(?i)^([*?]|[0-9]+(-[0-9]+)?' + ['', '', '', '', '|[a-z]{3}(-[a-z]{3})?',
          '|[a-z]{3}(-[a-z]{3})?'][i] + ')(/0*[1-9][0-9]*)?$') ||
          [part.split('/')[0].findAll('[0-9]+').map(n, int(n))].exists(ends, !ends.isSorted() ||
          ends.exists(n, n < [0, 0, 0, 1, 1, 0][i] || n > [59, 59, 23, 31, 12, 6][i]))))
        message: The operator cannot read the schedule {{ value }}.
        remedy: Write six fields, from seconds to the day of the week (0 to 6), such as `0 0 1 * * *`.
      - at: /spec/online|onlineConfiguration
        refuse: parent.?method.orValue('barmanObjectStore') == 'barmanObjectStore'
        message: '{{ key }} is only for the method `volumeSnapshot`.'
        remedy: Leave it out.
    guards:
      - at: /spec/schedule
        severity: warning
        refuse: "!value.startsWith('@') && value.findAll('[^ ]+').size() == 5"
        message: The schedule {{ value }} has five fields, but the operator reads the first as seconds, so a daily backup would run every hour.
        remedy: "Write six fields: {{ '0 ' + value }}."
      - at: /spec/cluster/name
        severity: warning
        refuse: >-
          neighbours.Cluster.exists(c, c.metadata.name == value && {'barmanObjectStore':
          !has(c.spec.?backup.barmanObjectStore), 'volumeSnapshot':
          !has(c.spec.?backup.volumeSnapshot), 'plugin':
          !has(c.spec.plugins)}[object.spec.?method.orValue('barmanObjectStore')])
        message: The Cluster {{ value }} is not set up for this method of backup, so each would fail.
        remedy: Configure its backup, or choose another `method`.

  - kinds: [Pooler.postgresql.cnpg.io]
    validations:
      - at: /spec/cluster/name
        refuse: value == object.metadata.name
        message: A Pooler cannot have the name of its Cluster.
        remedy: Rename it.
      - at: /spec/pgbouncer
        refuse: has(value.authQuery) != (has(value.authQuerySecret) || has(value.serverTLSSecret))
        message: '`authQuery` and its Secret go together.'
        remedy: Give both, or neither.

  - kinds:
      - ScheduledBackup
      - Backup.postgresql.cnpg.io
      - Pooler.postgresql.cnpg.io
      - Database.postgresql.cnpg.io
    guards:
      - at: /spec/cluster/name
        severity: warning
        refuse: '!neighbours.Cluster.exists(c, c.metadata.name == value)'
        message: Its namespace has no Cluster {{ value }}.
        remedy: Correct the name, or add the Cluster.
