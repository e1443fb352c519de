appId: org.kunai-vfx.editor
productName: Kunai
copyright: Kunai contributors

directories:
  output: release

# The build bundles every package that the editor uses, and the command line is not part of the app.
files:
  - assets
  - dist/main
  - dist/pages
  - LICENSE
  - '!dist/main/cli.js'
  - '!**/node_modules/**'
# Outside the archive, where a user can find it.
extraResources:
  - from: assets/licenses
    to: licenses
npmRebuild: false
publish: null

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true

fileAssociations:
  - ext: vfx
    name: Kunai effect
    mimeType: application/x-kunai-vfx
    role: Editor

linux:
  target: [AppImage, tar.gz]
  executableName: kunai
  category: Graphics

win:
  target: [nsis]

mac:
  target: [dmg]
  category: public.app-category.graphics-design
