# The development portal. `yarn start` reads this file and app-config.local.yaml,
# which Git ignores; `./dev/run demo` adds the sandbox's own addresses.
app:
  title: Operator Onboarding
  baseUrl: http://localhost:3000
  packages: all
  routes:
    bindings:
      catalog.createComponent: scaffolder.root
  extensions:
    - app/routes:
        config:
          redirects:
            - from: /
              to: /catalog
    - page:catalog:
        config:
          path: /catalog
    # The cards that are named here come first on an entity's page.
    - entity-card:operators/health
    - sub-page:scaffolder/templates:
        config:
          # Day-two templates open from an entity's page.
          templateFilter: { $not: { spec.type: day-two } }
          groups:
            - title: Databases
              filter: { spec.type: database }
            - title: Kafka
              filter: { spec.type: messaging }
            - title: Certificates and monitoring
              filter: { spec.type: { $in: [certificates, monitoring] } }
            - title: Multi-tenancy
              filter: { spec.type: multi-tenancy }
            - title: Any other operator or workload
              filter: { spec.type: { $in: [operator, workload] } }

organization:
  name: Acme

backend:
  baseUrl: http://localhost:7007
  listen:
    # Anyone who reaches this portal is signed in as a guest.
    host: localhost
    port: 7007
  cors:
    origin: http://localhost:3000
    credentials: true
  database:
    client: better-sqlite3
    connection: ':memory:'
  actions:
    pluginSources: [operators]

auth:
  providers:
    guest:
      userEntityRef: user:default/guest

permission:
  enabled: true

integrations:
  github:
    - host: github.com
      token: ${GITHUB_TOKEN}

catalog:
  rules:
    - allow: [Component, Group, Location, Resource, System, Template, User]
  locations:
    - type: file
      target: ../sandbox/catalog.yaml # from dev/backend

kubernetes:
  serviceLocatorMethod:
    type: multiTenant
  clusterLocatorMethods: []

operators:
  # Name yours in app-config.local.yaml, as `- url: https://github.com/acme/fleet`.
  repositories: []
