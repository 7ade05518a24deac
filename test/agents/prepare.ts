import prepareLab, { build, filesIn } from "../lab/prepare.ts";

const IMAGE = "test/agents/image";

export default async function prepare() {
  await prepareLab();
  build(`${IMAGE}/install.sh`, []);
  build(`${IMAGE}/software.sh`, []);
  build(`${IMAGE}/sandboxes.sh`, []);
  build(`${IMAGE}/pack.sh`, [...filesIn(IMAGE), ...filesIn("test/lab/image")]);
}
