// The one message that the page shows at a time.
import { Button, Icon, type Props } from "./controls";

export function NoticeBox({ app }: Props) {
  const { notice, words } = app;
  return (
    notice && (
      <div class={notice.failed ? "notice failed" : "notice"} role="alert">
        <div>
          <p>{notice.text}</p>
          {notice.details?.map((detail) => (
            <p class="muted">{detail}</p>
          ))}
          {notice.restore && <Button onClick={notice.restore}>{words.restore}</Button>}
        </div>
        <Button label={words.dismiss} onClick={() => app.tell(null)}>
          <Icon name="close" />
        </Button>
      </div>
    )
  );
}
