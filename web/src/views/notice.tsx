import { noticesOf } from "../notices";
import { Button, Icon, type Props } from "./controls";

export function Notices({ app }: Props) {
  return (
    <>
      {noticesOf(app).map(({ text, details, failed, action, dismiss }) => (
        <div class={failed ? "notice failed" : "notice"} role="alert">
          <div>
            <p>{text}</p>
            {details?.map((detail) => (
              <p class="muted">{detail}</p>
            ))}
            {action && <Button onClick={action.run}>{action.label}</Button>}
          </div>
          {dismiss && (
            <Button label={app.words.dismiss} onClick={dismiss}>
              <Icon name="close" />
            </Button>
          )}
        </div>
      ))}
    </>
  );
}
